"""The analyzer: its panels, beside the table or alone in a notebook, and its screen."""
