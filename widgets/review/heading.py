"""What stands above a review: whose match it is, under which rules, and what can be done with it."""

from collections.abc import Callable, Sequence
from functools import partial

from ipywidgets import Widget

from gin_core.analysis.opponents import NAMES, Imitation
from gin_core.analysis.styles import read_style
from gin_core.app.entry.desk import Desk, can_correct
from gin_core.app.store import MatchSummary, SavedMatch, Store
from gin_core.app.store.records import delete_match, export_record
from gin_core.app.store.rivals import profile_name
from gin_core.app.store.styles import earlier_deals_against
from gin_core.formats.record_lines import NAMELESS, PERSON
from gin_core.message import Message
from gin_core.reasons.house import rules_name, rules_summary, tally_lines
from gin_core.reasons.names import level_name
from gin_core.reasons.settlement import Names, missed_in
from gin_core.rules.variants import Variant
from gin_core.rules.view import ME, OPPONENT
from gin_core.text import Key, paragraph
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.panels.cast import Cast, player

# Opens the page for entering a deal: on a match's next deal, or on the one with this number.
Enter = Callable[[SavedMatch, int | None], object]


def match_name(rules: Variant, players: tuple[str, str], imitation: Imitation | None = None) -> Message:
    if imitation:
        return Message("review.row_played", rules=rules_name(rules), level=level_name(imitation))
    if players == (PERSON, NAMELESS):
        return rules_name(rules)
    first, second = map(player, players)
    key = "review.row_played" if players[ME] == PERSON else "review.row_between"
    return Message(key, rules=rules_name(rules), first=first, level=second)


def ask_to_delete(context: Context, match: MatchSummary, then: Callable[[], object]) -> None:
    def delete() -> None:
        with context.store.transaction(write=True):
            if (desk := Desk(context.store)).correcting and desk.draft.match_id == match.id:
                desk.begin()
            delete_match(context.store, match.id)
        then()

    name = match_name(match.variant, match.players, match.imitation)
    question = Message("review.delete_ask", name=name, mine=match.scores[0], theirs=match.scores[1])
    context.ask(question, {Key("review.delete_yes"): delete, Key("review.delete_no"): None})


class Heading(ui.Column):
    """`on_seat` hears which seat is to be reviewed. `summary` stands above all that is said of that seat."""

    saved: SavedMatch
    cast: Cast
    players: Names  # as they are shown, by seat, whichever is under review

    def __init__(
        self,
        context: Context,
        summary: Widget,
        on_back: Callable[[], object],
        on_seat: Callable[[int], object],
        on_enter: Enter,
    ) -> None:
        self._context, self._number = context, 0
        self.title = ui.Paragraph(context, None, "lead")
        self.note, self.house = (ui.Paragraph(context, None, "muted") for _ in range(2))
        self.missed = ui.styled(ui.Paragraph(context), "gin-feedback")
        self.back = ui.Button(context, Key("review.back"), on_back, "quiet")
        self.export = ui.Button(
            context, Key("review.export"), lambda: context.download(*export_record(self.saved, context.store))
        )
        self.add = ui.Button(context, Key("entry.add_deal"), lambda: on_enter(self.saved, None))
        self.correct = ui.Button(context, Key("entry.correct"), lambda: on_enter(self.saved, self._number))
        self.seat = ui.Choice(context, {}, ME, on_seat, label=Key("review.seat"))
        tools = ui.styled(ui.Row(self.seat, self.add, self.correct), "gin-match-tools")
        bar = ui.styled(ui.Row(self.back, self.title, tools, self.export), "gin-toolbar", "gin-match-bar")
        super().__init__(bar, summary, self.note, self.house, self.missed)

    def show(self, saved: SavedMatch, seat: int) -> None:
        self.saved, context = saved, self._context
        other = saved.players[1 - seat]
        is_me = other == PERSON and (saved.own or not saved.imported)
        self.cast = (
            Cast.facing(profile_name(context.store)) if is_me else Cast.in_match(context.store, saved, seat)
        )
        first, second = map(player, saved.players)
        # A friend with no name is still called what he was at the table.
        self.players = first, Cast.in_match(context.store, saved).name if saved.with_friend else second
        match, names = saved.match.from_seat(seat), self.cast.names
        mine, theirs = saved.match.scores
        name = match_name(match.variant, saved.players, saved.imitation)
        self.title.say(Message("review.title", name=name, mine=mine, theirs=theirs))
        about = [*self._who_is_who(seat, is_me), *_about(context.store, saved, seat)]
        self.note.say((lambda: paragraph(about, context.lang)) if about else None)
        house = [*filter(None, [rules_summary(match.variant)]), *tally_lines(match, names)[-1:]]
        if saved.winner is not None and match.winner is None:
            house.append(Message("duel.resigned", name=names[saved.winner == seat]))
        for part, lines in ((self.house, house), (self.missed, missed_in(match, names))):
            part.say(partial(_lines, context, lines) if lines else None)
        seats = self.players if saved.imported else (first, Message("table.lin"))
        self.seat.offer({each: Message("table.name", name=name) for each, name in enumerate(seats)})
        self.seat.value = seat
        ui.visible(self.seat, any(deal.result and deal.knows(OPPONENT) for deal in saved.match.deals))
        ui.visible(self.add, saved.own and not saved.with_friend and saved.match.winner is None)

    def follow(self, number: int) -> None:
        """Offer to correct the deal on the table, if it was entered."""
        self._number = number
        entered = self.saved.own and not self.saved.with_friend
        ui.visible(self.correct, entered and can_correct(self.saved.match.deals[number]))

    def _who_is_who(self, seat: int, is_me_opposite: bool) -> list[Message]:
        said = [Message("review.you_are", name=self.players[seat])] * (self.saved.players[seat] != PERSON)
        return said + [Message("duel.you_opposite", name=self.cast.name)] * is_me_opposite


def _lines(context: Context, lines: Sequence[Message]) -> str:
    return "\n".join(map(context.word, lines))


def _about(store: Store, saved: SavedMatch, seat: int) -> list[Message]:
    finished = [deal for deal in saved.match.deals if deal.result]
    said = []
    if (known := sum(deal.knows(seat) for deal in finished)) < len(finished):
        said.append(Message("review.some_deals", deals=known))
    if seat == OPPONENT or (saved.imported and not saved.own):
        said.append(Message("review.not_counted"))
    if seat == ME and saved.players[OPPONENT] not in NAMES:
        said += read_style([*earlier_deals_against(store, saved), *finished]).account()
    return said
