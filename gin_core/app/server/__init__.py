"""Serving the app with Voila, and the notebooks with JupyterLab. Only `launch` is light to import."""

import sys

# Jupyter imports jsonschema, which uses this optional checker of IRIs if it can. Nothing here has an IRI to
# check, and importing it builds a grammar for several seconds. None makes the import fail at once.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
