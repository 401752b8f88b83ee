"""Habits: the same kind of mistake, made again and again over many deals."""
