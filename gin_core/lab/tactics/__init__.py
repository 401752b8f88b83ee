"""The paired experiments behind the advanced course."""
