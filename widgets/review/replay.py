"""Stepping through one finished deal on the table, with a comment on each move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from markupsafe import Markup

from gin_core.analysis.opponents import YARDSTICK, Opponent
from gin_core.message import Message
from gin_core.reasons.names import move_name
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Action, Phase
from gin_core.rules.view import ME, OPPONENT, View
from gin_core.rules.workbook import Item
from gin_core.text import Key
from gin_core.tutor import advice
from gin_core.tutor.advice import Advice
from gin_core.tutor.grading import Judgement, is_decision
from gin_core.tutor.review import DealReview, Decision
from gin_widgets.kit import ui
from gin_widgets.kit.context import Context
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import muted, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.advice import WhyNot
from gin_widgets.panels.cast import Cast
from gin_widgets.panels.grades import grade_html, judged_marks
from gin_widgets.panels.html.advice import reasons_html
from gin_widgets.panels.html.cases import habit_label
from gin_widgets.panels.keeping import KEEP, keep
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.notes import seen_html
from gin_widgets.table.scene import Control, Hand, Intent, Scene
from gin_widgets.table.staging import settlement_scene, view_scene, with_why_not

from .marks import HabitMarks

REVEAL = "review_reveal"


class Replay:
    """The table shows the position just before the move that is commented on.

    `on_deal` goes on to the next deal, and `on_retry` gets a decision to try again.
    Its owner places `table`, `why_not`, `notes` and `moves`.
    """

    def __init__(
        self,
        context: Context,
        marks: HabitMarks,
        on_deal: Callable[[], object],
        on_retry: Callable[[Decision], object],
    ) -> None:
        self._context, self._marks, self._on_deal, self._on_retry = context, marks, on_deal, on_retry
        self._explaining = context.runner()
        self._positions: Sequence[Deal] = ()
        self._decisions: dict[int, Decision] = {}
        self._advice: Advice | None = None
        self._opponent: Opponent = YARDSTICK
        self._is_last, self._unasked, self.cast = True, True, Cast()
        self.number = self.step = 0
        self.table, self.why_not = CardTable(context, self._intent), WhyNot(context)
        self.reveal = ui.Switch(
            context, Key("review.reveal"), context.setting(REVEAL) is True, self._revealed
        )
        self.comment, self.timeline = Listing(context, self._comment), Listing(context, self._timeline)
        self._heading, self._clues = ui.Paragraph(context, None, "heading"), ui.Html(context)
        comment = ui.styled(self.comment, "gin-commentary")
        self.notes = ui.styled(ui.Panel(context, None, comment, self.reveal, self._clues), "gin-remarks")
        self.moves = ui.Panel(context, None, self._heading, self.timeline)

    def set_visible(self, shown: bool) -> None:
        for part in (self.table, self.why_not, self.notes, self.moves):
            ui.visible(part, shown)

    def show(
        self,
        positions: Sequence[Deal],
        number: int,
        opponent: Opponent,
        *,
        is_last: bool,
        step: int | None = None,
    ) -> None:
        """Put a deal on the table, at `step` or at the person's first decision. `grade` follows."""
        self._positions, self._decisions = positions, {}
        self.number, self._opponent, self._is_last = number, opponent, is_last
        ui.visible(self.reveal, positions[-1].knows(OPPONENT))
        self._heading.say(Message("review.decisions_of", deal=number + 1))
        choices = (step for step, before in enumerate(self._positions) if is_decision(before.view(ME)))
        self.go(next(choices, 0) if step is None else step, unasked=step is None)

    def grade(self, review: DealReview | None) -> None:
        """Take in as much of this deal's review as there is."""
        old = self._judgement
        self._decisions = {decision.step: decision for decision in review.decisions} if review else {}
        if self._judgement != old:
            self.go(self.step, unasked=self._unasked)
        else:
            self.comment.show()
            self.timeline.show()

    def go(self, step: int, *, unasked: bool = False) -> None:
        """Show a step. One that the person has not asked for keeps a mistake's answer back."""
        self._unasked = unasked
        self.step, self._advice = min(max(step, 0), len(self._positions) - 1), None
        self.why_not.hide()
        self._explaining.cancel()
        self.table.show(self._scene())
        self.comment.show()
        self.timeline.show()
        self._clues.show(lambda: seen_html(self._pen, self._view))
        if (judgement := self._judgement) and not self._withheld:
            self._explaining.start(
                partial(advice.on_grade, self._view, judgement, self._opponent), self._explained
            )

    @property
    def _pen(self) -> Pen:
        return Pen(self._context.lang, self.cast.rival)

    @property
    def _view(self) -> View:
        return self._positions[self.step].view(ME)

    @property
    def _judgement(self) -> Judgement | None:
        return self._decisions[self.step].judgement if self.step in self._decisions else None

    @property
    def _withheld(self) -> bool:
        return self._unasked and self._judgement is not None and not self._judgement.good

    def _explained(self, said: Advice) -> None:
        self._advice = said
        self.comment.show()

    def _revealed(self, shown: bool) -> None:
        self._context.remember(REVEAL, shown)
        self.table.show(self._scene())

    def _intent(self, intent: Intent) -> None:
        if intent.action == "next_deal":
            self._on_deal()
        elif intent.action == "why_not":
            self.why_not.ask(self._view, intent.cards[0], self._opponent)
        else:
            steps = {
                "first": 0,
                "previous": self.step - 1,
                "next": self.step + 1,
                "last": len(self._positions),
            }
            self.go(steps[intent.action])

    def _scene(self) -> Scene:
        deal, view = self._positions[self.step], self._view
        if deal.result:
            return replace(settlement_scene(deal, names=self.cast.names), controls=self._controls())
        revealed = self.reveal.value and deal.knows(OPPONENT)
        drew = view.phase == Phase.DISCARD and (view.my_turn or revealed)
        drawn = deal.hands[deal.to_move][-1] if drew else None
        scene = view_scene(view, drawn=drawn, playable=False, names=self.cast.names)
        if revealed and scene.opponent:
            plate = {
                "name": scene.opponent.name,
                "dealer": scene.opponent.dealer,
                "on_turn": not view.my_turn,
            }
            scene = replace(scene, opponent=Hand.arranged(deal.hands[OPPONENT], **plate))
        told = None if self._withheld else self._judgement
        marks = {**scene.marks, **(judged_marks(view, told) if told else {})}
        return with_why_not(
            replace(scene, marks=marks, prompt=self._played(), controls=self._controls()), view
        )

    def _played(self) -> Message:
        deal, event = self._positions[self.step], self._positions[-1].table.history[self.step]
        if event.seat == OPPONENT and event.action == Action.KNOCK and not deal.knows(OPPONENT):
            return Message("review.they_went_out", name=self.cast.name)
        move = move_name(deal.view(event.seat if deal.knows(event.seat) else ME), event.move)
        if judgement := self._judgement:
            return Message("review.you_graded", move=move, grade=advice.grade_name(judgement))
        key = "review.you_played" if deal.to_move == ME else "review.they_played"
        return Message(key, name=self.cast.name, move=move)

    def _controls(self) -> tuple[Control, ...]:
        start = Key("review.at_start") if self.step == 0 else None
        end = Key("review.at_end") if self._positions[self.step].result else None
        onward = Control("next", Key("review.next"), "primary", refusal=end, key="n", repeatable=True)
        return (
            Control("previous", Key("review.previous"), refusal=start, key="b", repeatable=True),
            Control("next_deal", Key("review.next_deal"), "primary", key="n")
            if end and not self._is_last
            else onward,
            Control("first", Key("review.first"), "minor", refusal=start),
            Control("last", Key("review.last"), "minor", refusal=end),
        )

    def _comment(self) -> Markup:
        if not self._positions:
            return Markup()
        pen, view, judgement, said = self._pen, self._view, self._judgement, self._advice
        step = Message("review.step", deal=self.number + 1, step=self.step + 1, steps=len(self._positions))
        if judgement is None:
            html = tag("p", muted(pen(step))) + tag("p", pen(_ungraded(view)), class_="gin-body")
        else:
            html = tag("p", grade_html(pen, judgement.grade), muted(pen(step)), class_="gin-line")
            html += pen.body(advice.verdict(view, judgement, self._opponent))
            if habit := self._marks.of(self._decisions[self.step], view):
                html += tag("p", habit_label(pen, habit))
            html += reasons_html(said, pen) if said else ""
            html += pen.note(Key("review.withheld")) * self._withheld
        return html + self._buttons() * view.my_turn

    def _buttons(self) -> Markup:
        go = partial(
            self._context.go,
            "analyze",
            view=self._view,
            opponent=self._opponent,
            cast=self.cast,
            back="review",
        )
        actions: dict[Key, Callable[[], object]] = {
            Key("review.analyze"): go,
            Key("onward.play_on"): partial(go, play_on=True, real=self._positions[self.step]),
        }
        if self._withheld:
            actions = {Key("review.see"): partial(self.go, self.step)}
        if self._judgement and not self._judgement.good:
            actions = {Key("review.retry"): partial(self._on_retry, self._decisions[self.step]), **actions}
        actions[KEEP] = lambda: keep(self._context, Item(self._view))
        buttons = (
            self.comment.button(
                f"{key}-{self.number}-{self.step}",
                self._context.say(key),
                action,
                "gin-small",
                to_table=key == "review.retry",
            )
            for key, action in actions.items()
        )
        return tag("p", *buttons, class_="gin-line")

    def _timeline(self) -> Markup:
        turns = [
            tag("li", muted(self._context.say("review.turn", turn=turn)), *map(self._chip, decisions))
            for turn, decisions in groupby(self._decisions.values(), lambda decision: decision.turn)
        ]
        return tag("ol", *turns, class_="gin-timeline") if turns else Markup()

    def _chip(self, decision: Decision) -> Markup:
        pen, judgement, step = self._pen, decision.judgement, decision.step
        view = self._positions[step].view(ME)
        html = pen(move_name(view, judgement.move)) + (
            "" if judgement.good else grade_html(pen, judgement.grade)
        )
        if self._marks.of(decision, view):
            html += tag("span", pen(Key("progress.old_habit_short")), class_="gin-old-habit")
        return self.timeline.button(
            f"step-{self.number}-{step}",
            html,
            partial(self.go, step),
            f"gin-step is-{judgement.grade}",
            current=step == self.step,
            to_table=True,
        )


def _ungraded(view: View) -> Message:
    if view.phase == Phase.OVER:
        return Message("review.deal_over")
    if not view.my_turn:
        return Message("review.their_move")
    return Message("review.not_graded" if is_decision(view) else "review.forced")
