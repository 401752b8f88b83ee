"""How the compiled players choose a move."""
