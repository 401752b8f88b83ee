"""Entering a deal that was played elsewhere, a tap at a time."""
