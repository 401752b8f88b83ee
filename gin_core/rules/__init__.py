"""The rules as frozen values: no I/O and no prose."""
