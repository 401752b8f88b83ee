"""Guessing the opponent's hand and the stock."""
