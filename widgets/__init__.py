"""Screens and panels for JupyterLab and Voila."""
