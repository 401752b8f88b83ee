"""The one runner: it takes answers to a step, gives feedback and help, and moves through a lesson."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal
from gin_core.rules.moves import Action, IllegalMove, Move, as_move
from gin_core.rules.notation import as_cards
from gin_core.rules.view import ME, OPPONENT
from gin_core.tutor.advice import Advice

from .boards import Cards, Dealt
from .guide import advised, in_turn, plain_move
from .steps import Ask, Feedback, Help, Lesson, Option, Pick, Play, PlayOut, right, wrong

# In the guided deal the first turns are spelled out, and the rest are the learner's own.
GUIDED_TURNS = 2


class Runner:
    """A lesson in progress. An answer is text: cards, a move, or the id of an option."""

    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson = lesson
        self.unaided = True  # no answer has been wrong, and no help asked for
        self.go_to(index)

    def go_to(self, index: int) -> None:
        """Start a step afresh."""
        self.index, self.step = index, self.lesson.steps[index]
        self.deal: Deal | None = self.step.board.deal if isinstance(self.step.board, Dealt) else None
        self.feedback: Feedback | None = None
        self.picked: tuple[Card, ...] = ()
        self.solved = False
        self.help = Help.ANSWER if isinstance(self.step.goal, PlayOut) else self.lesson.help
        self._objected_to: Move | None = None

    @property
    def at_last_step(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def guided(self) -> bool:
        """Whether a deal is being played out. Its `solution`, `hint` and `answer` then need a search."""
        return isinstance(self.step.goal, PlayOut) and not self.solved

    def search(self, answer: str | None = None) -> Callable[[], object]:
        """Return the slow part of the hint, or of judging `answer`. Once it has run, they are quick."""
        assert self.deal and isinstance(self.step.goal, PlayOut)
        view = self.deal.view(ME)
        if answer is None or as_move(answer) not in view.legal_moves():
            return partial(advised, view)
        return partial(self.step.goal.judge, view, as_move(answer))

    @property
    def prompt(self) -> Message:
        return self.lesson.prompt(self.step)

    @property
    def options(self) -> tuple[Option, ...]:
        return self.step.goal.judge(self.step.board) if isinstance(self.step.goal, Ask) else ()

    @property
    def choices(self) -> tuple[Card, ...]:
        """The cards to pick from: the row, the learner's hand, or after a knock the defender's."""
        if isinstance(self.step.board, Cards):
            return as_cards(self.step.board.row)
        deal = self.step.board.deal
        knocked = deal.result and deal.result.knocker == ME
        return deal.hands[OPPONENT if knocked else ME]

    @property
    def solution(self) -> str:
        """A right answer now."""
        if self.guided and self.deal:
            return str(advised(self.deal.view(ME)).best)
        return self.step.solution

    @property
    def hint(self) -> Message | None:
        """The help earned or asked for so far: nothing, a tip, or the answer."""
        goal = self.step.goal
        if self.solved or self.help < Help.TIP:
            return None
        if self.guided and self.deal:
            said = advised(self.deal.view(ME))
            return in_turn(said.lead, *said.reasons)
        if self.help == Help.TIP:
            return self.lesson.tip(self.step)
        if isinstance(goal, Pick):
            return Message("answers.reveal_cards", cards=as_cards(self.solution))
        if isinstance(goal, Ask):
            label = next(option.label for option in self.options if option.feedback.right)
            return Message("answers.reveal_option", option=label)
        action, _, card = self.solution.partition(" ")
        if action == Action.KNOCK and self.deal and not self.deal.view(ME).least_deadwood:
            action = "gin"
        return Message(f"answers.reveal_{action}", cards=as_cards(card))

    @property
    def advice(self) -> Advice | None:
        """In the guided deal, the coach's advice behind the objection or the hint that is on show."""
        if self.feedback and not self.feedback.right:
            return self.feedback.advice
        return advised(self.deal.view(ME)) if self.guided and self.deal and self.help >= Help.TIP else None

    def ask_for_help(self) -> None:
        self.help = Help.ANSWER if self.help >= Help.TIP or self.guided else Help.TIP
        self.unaided = False
        if self.guided:
            self.feedback = None

    def answer(self, answer: str) -> Feedback:
        """Judge an answer. A wrong one leaves the table as it was; after a right one, others are ignored."""
        if self.solved and self.feedback:
            return self.feedback
        goal = self.step.goal
        if isinstance(goal, Pick):
            self.picked = tuple(sorted(as_cards(answer)))
            feedback = goal.judge(self.step.board, self.picked) if self.picked else wrong("pick_something")
        elif isinstance(goal, Ask):
            feedback = {option.id: option.feedback for option in self.options}[answer]
        else:
            feedback = self._play(goal, answer)
        self.feedback = feedback
        if isinstance(goal, PlayOut):
            self.solved = bool(self.deal and self.deal.result)
        else:
            self.solved = feedback.right
        if not feedback.right:
            self.help, self.unaided = Help(min(self.help + 1, Help.ANSWER)), False
        return feedback

    def _play(self, goal: Play | PlayOut, answer: str) -> Feedback:
        assert self.deal
        view = self.deal.view(ME)
        try:
            move = view.check(answer)
        except IllegalMove as refusal:
            return Feedback(False, Message(refusal.key, **refusal.facts))
        feedback = goal.judge(view, move)
        if isinstance(goal, PlayOut):
            return self._play_on(move, feedback)
        if feedback.right:
            self.deal = self.deal.play(move)
        return feedback

    def _play_on(self, move: Move, feedback: Feedback) -> Feedback:
        assert self.deal
        if not feedback.right and move != self._objected_to:
            self._objected_to = move
            return replace(feedback, message=Message("answers.repeat_to_insist", objection=feedback.message))
        self._objected_to = None
        deal = self.deal.play(move)
        while deal.result is None and deal.to_move != ME:
            deal = deal.play(plain_move(deal.view(deal.to_move)))
        self.deal = deal
        self.help = Help.ANSWER if deal.view(ME).turn <= GUIDED_TURNS else Help.NONE
        if deal.result:
            points = deal.result.points_for(ME)
            ending = "won" if points > 0 else "lost" if points < 0 else "void"
            return right(f"first_deal_{ending}", points=abs(points))
        return right("your_way")
