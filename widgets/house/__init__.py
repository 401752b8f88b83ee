"""The form for house rules, which the table, the position editor and the calculator share."""

from .form import DEAL_FIELDS, FoldedRules, RulesForm

__all__ = ["DEAL_FIELDS", "FoldedRules", "RulesForm"]
