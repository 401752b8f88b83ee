"""The one runner: it takes answers to a step, gives feedback and help, and moves through a lesson."""

from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal
from gin_core.rules.message import Message
from gin_core.rules.moves import IllegalMove, Move
from gin_core.rules.notation import as_cards
from gin_core.rules.view import ME, OPPONENT

from .boards import Cards, Dealt
from .guide import suggest
from .steps import Ask, Feedback, Help, Lesson, Option, Pick, Play, PlayOut, wrong

# In the guided deal the first turns are spelled out, and the rest are the learner's own.
GUIDED_TURNS = 2


class Runner:
    """A lesson in progress. An answer is text: cards, a move, or the id of an option."""

    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson = lesson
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
        if isinstance(self.step.goal, PlayOut) and self.deal:
            return str(suggest(self.deal.view(ME))[0])
        return self.step.solution

    @property
    def hint(self) -> Message | None:
        """The help earned or asked for so far: nothing, a tip, or the answer."""
        goal = self.step.goal
        if self.solved or self.help < Help.TIP:
            return None
        if isinstance(goal, PlayOut) and self.deal:
            return suggest(self.deal.view(ME))[1]
        if self.help == Help.TIP:
            return Message(f"answers.tip_{self.step.tip or goal.judge.__name__}")
        if isinstance(goal, Pick):
            return Message("answers.reveal_cards", cards=as_cards(self.solution))
        if isinstance(goal, Ask):
            label = next(option.label for option in self.options if option.feedback.right)
            return Message("answers.reveal_option", option=label)
        action, _, card = self.solution.partition(" ")
        return Message(f"answers.reveal_{action}", cards=as_cards(card))

    def ask_for_help(self) -> None:
        direct = self.help >= Help.TIP or isinstance(self.step.goal, PlayOut)
        self.help = Help.ANSWER if direct else Help.TIP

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
            self.help = Help(min(self.help + 1, Help.ANSWER))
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
            return wrong("repeat_to_insist", objection=feedback.message)
        self._objected_to = None
        deal = self.deal.play(move)
        while deal.result is None and deal.to_move != ME:
            deal = deal.play(suggest(deal.view(deal.to_move))[0])
        self.deal = deal
        self.help = Help.ANSWER if deal.view(ME).turn <= GUIDED_TURNS else Help.NONE
        if deal.result:
            points = deal.result.points_for(ME)
            ending = "won" if points > 0 else "lost" if points < 0 else "void"
            return Feedback(True, Message(f"answers.first_deal_{ending}", points=abs(points)))
        return feedback if feedback.right else Feedback(True, Message("answers.your_way"))
