"""The card table, its scenes and their staging."""
