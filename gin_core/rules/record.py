"""The path under which the manual imports `parse_record`. The format is in `gin_core.formats.record`."""

from gin_core.formats.record import Record, format_record, parse_record

__all__ = ["Record", "format_record", "parse_record"]
