"""Teaching: explanations, grades, lessons and drills."""
