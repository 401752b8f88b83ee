"""The rules of a match: the guide's two modes, and the fields that house rules change."""

from dataclasses import dataclass

from gin_core.kernels.table.dealing import NEXT_DEALERS, next_dealer

from .cards import Card


@dataclass(frozen=True)
class Variant:
    name: str
    target: int
    upcard_rules: bool  # the first upcard sets the knock limit
    spades_double: bool = False
    limit: int = 10  # where the upcard sets none; 0 is straight gin
    gin_bonus: int = 25
    undercut_bonus: int = 25
    big_gin_bonus: int | None = None  # replaces the Gin bonus when all eleven cards meld
    box_bonus: int = 0
    game_bonus: int = 0
    next_dealer: str = "winner"

    @property
    def plays_for_margin(self) -> bool:
        """Whether the final margin counts, rather than only who reaches the target first."""
        return bool(self.box_bonus or self.game_bonus)

    def knock_limit(self, upcard: Card | None) -> int:
        """Return the most deadwood a knock may show; 0 means Gin only."""
        if not self.upcard_rules or upcard is None:
            return self.limit
        return 0 if upcard.rank == 1 else upcard.points

    def multiplier(self, upcard: Card | None) -> int:
        return 2 if self.spades_double and upcard is not None and upcard.suit == "s" else 1

    def bonus_for_gin(self, *, big: bool = False) -> int:
        return self.big_gin_bonus if big and self.big_gin_bonus is not None else self.gin_bonus

    def dealer_after(self, dealer: int, winner: int | None) -> int:
        """Return who deals after a deal that `winner` won, or after a void one."""
        sign = 0 if winner is None else 1 - 2 * winner
        return next_dealer(dealer, sign, NEXT_DEALERS.index(self.next_dealer))


STANDARD = Variant("standard", 100, upcard_rules=False)
OKLAHOMA = Variant("oklahoma", 150, upcard_rules=True, spades_double=True)
VARIANTS = {variant.name: variant for variant in (STANDARD, OKLAHOMA)}
