"""The players' guide, which the app serves."""
