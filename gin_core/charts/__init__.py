"""Result data in, matplotlib figures out."""
