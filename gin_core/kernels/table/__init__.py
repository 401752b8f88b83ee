"""Cards, melds, scoring and the turn: the rules, compiled."""
