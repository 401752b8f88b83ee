"""Practice: the daily puzzles, one's own mistakes, and the drills of table craft."""
