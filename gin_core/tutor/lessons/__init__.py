"""Lessons as data, the judges of their answers, and the one runner for all of them."""
