"""Findings drawn as HTML. Nothing here needs a widget, so results also draw themselves with it."""
