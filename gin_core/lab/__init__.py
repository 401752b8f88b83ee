"""Experiments: the arena, training, and studies of the guide's advice."""
