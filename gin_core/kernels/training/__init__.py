"""Play that is written down for the networks to learn from."""
