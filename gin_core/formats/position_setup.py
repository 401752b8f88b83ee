"""A position being set up, with what its dials have put out of sight. Turning one back brings that back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gin_core.rules.cards import Card
from gin_core.rules.view import View

from . import position_edits as edits


@dataclass(frozen=True)
class Setup:
    draft: View
    whole: View  # the draft as it would be if the stock had not been turned: its whole pile, and its history
    upcard: Card | None  # as it was given, though the limit chosen since may not fit it

    @classmethod
    def of(cls, draft: View) -> "Setup":
        return cls(draft, draft, draft.upcard)

    def edited(self, change: Callable[[View], View]) -> "Setup":
        return replace(self, draft=change(self.draft), whole=change(self.whole))

    def toggled(self, card: Card, zone: str) -> "Setup":
        """Do `edits.toggled`. A card that the stock pushed off the pile is placed like any other."""
        setup = self
        if card in self.whole.pile and card not in self.draft.pile:
            setup = replace(self, whole=edits.toggled(self.whole, card, "pile"))
        return setup.edited(lambda draft: edits.toggled(draft, card, zone))

    def with_stock(self, stock: int) -> "Setup":
        back = stock == min(self.whole.stock, edits.most_stock(self.whole))
        return replace(self, draft=self.whole if back else edits.with_stock(self.whole, stock))

    def with_limit(self, limit: int | None, *, doubled: bool) -> "Setup":
        return self.edited(lambda draft: edits.with_limit(draft, limit, doubled=doubled, given=self.upcard))
