"""Positions and records as text, and reading them from a file."""
