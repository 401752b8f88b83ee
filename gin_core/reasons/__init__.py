"""Findings put into messages, a file a topic, for the page, the terminal and notebooks alike."""
