"""Everything that `gin-tutor analyze` finds, and its three forms."""

from .data import as_json
from .report import Report, save_chart
from .text import as_text

__all__ = ["Report", "as_json", "as_text", "save_chart"]
