"""Practice: the daily puzzles, one's own mistakes, and drills of counting, recalling and guessing."""
