"""Above the review of a match between two people: who played better, and who had the luck."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from markupsafe import Markup

from gin_core.app.store import SavedMatch, Store
from gin_core.app.store.reviews import opponents_faced, review_match, stored_reviews
from gin_core.message import Message
from gin_core.reasons.settlement import Names
from gin_core.text import Key
from gin_core.tutor.duel import duel, duel_deals
from gin_core.tutor.review import DealReview
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.markup import tag

BySeat = Sequence[Mapping[int, DealReview]]


class DuelSummary(ui.Panel):
    """It speaks of the whole match, and reads the same whichever seat or deal is under review."""

    def __init__(self, context: Context) -> None:
        self._context, self._grading = context, context.runner()
        self.deals: list[int] = []
        self.words = ui.Html(context)
        super().__init__(context, None, self.words)
        self.add_class("gin-duel")

    def show(self, saved: SavedMatch, names: Names) -> None:
        """Show what the stored grades allow. `resume` finds the rest."""
        self.leave()
        self._saved, self._names, self.deals = saved, names, duel_deals(saved.match, saved.players)
        ui.visible(self, bool(self.deals))
        if self.deals:
            store = self._context.store
            self._graded([stored_reviews(store, saved, opponents_faced(store, saved, s), s) for s in (0, 1)])
        else:
            self.words.show(Markup)

    def resume(self) -> None:
        if self.deals and _share(self.deals, self._reviews) < 1 and not self._grading.busy:
            work = partial(_review_both, self._context.store, self._saved, self.deals, self._reviews)
            self._grading.start(work, self._graded)

    def leave(self) -> None:
        self._grading.cancel()

    def _graded(self, reviews: BySeat) -> None:
        self._reviews = reviews
        self.words.show(self._html)

    def _html(self) -> Markup:
        pen, match = self._context.pen, self._saved.match
        if (share := _share(self.deals, self._reviews)) < 1:
            return pen.body(Key("duel.waiting")) + pen.note(Message("duel.graded", percent=int(100 * share)))
        found = duel(match, self.deals, self._reviews)
        verdict = tag("p", pen.joined(found.verdict(self._names)), class_="gin-lead")
        return verdict + pen.note(*found.basis(self._names, match))


def _share(deals: Sequence[int], reviews: BySeat) -> float:
    return sum(seat[number].done for seat in reviews for number in deals if number in seat) / (2 * len(deals))


def _review_both(store: Store, saved: SavedMatch, deals: Sequence[int], known: BySeat) -> Iterator[BySeat]:
    reviews = list(known)
    for seat in (0, 1):
        for growing in review_match(store, saved, deals, seat=seat):
            reviews[seat] = growing
            yield tuple(reviews)
