"""Gin Rummy: rules, engine and tutor."""
