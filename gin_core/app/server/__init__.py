"""Serving the app with Voila, and the notebooks with JupyterLab. Only `launch` is light to import."""
