"""People's text in, exact text out, or a refusal. The words that it knows are in `words/`."""
