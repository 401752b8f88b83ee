"""The two ways to play a match."""

from dataclasses import dataclass

from gin_core.kernels.table.dealing import next_dealer

from .cards import Card


@dataclass(frozen=True)
class Variant:
    name: str
    target: int
    upcard_rules: bool

    def knock_limit(self, upcard: Card | None) -> int:
        """Return the most deadwood a knock may show; 0 means Gin only."""
        if not self.upcard_rules or upcard is None:
            return 10
        return 0 if upcard.rank == 1 else upcard.points

    def multiplier(self, upcard: Card | None) -> int:
        return 2 if self.upcard_rules and upcard is not None and upcard.suit == "s" else 1

    def dealer_after(self, dealer: int, points: int) -> int:
        """Return who deals after a deal in which seat 0 scored `points`, negative for a loss."""
        return next_dealer(dealer, points)


STANDARD = Variant("standard", 100, upcard_rules=False)
OKLAHOMA = Variant("oklahoma", 150, upcard_rules=True)
VARIANTS = {variant.name: variant for variant in (STANDARD, OKLAHOMA)}
