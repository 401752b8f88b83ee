"""The path by which released programs catch `GinError`."""

from gin_core.message import GinError, Message

__all__ = ["GinError", "Message"]
