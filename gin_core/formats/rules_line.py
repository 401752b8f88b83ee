from gin_core.rules.variants import as_variant as parse_rules
from gin_core.rules.variants import format_rules

__all__ = ["format_rules", "parse_rules"]
