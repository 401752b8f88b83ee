"""What the table asks before it does something that the person may not have meant."""

from collections.abc import Callable
from functools import partial

from gin_core.analysis.opponents import Opponent
from gin_core.app.game import Game
from gin_core.message import Message
from gin_core.reasons.house import rules_name
from gin_core.reasons.names import level_name
from gin_core.rules.moves import Move
from gin_core.rules.variants import Variant
from gin_core.text import Key
from gin_widgets.kit.context import Context


def ask_about_gin(
    context: Context, game: Game, move: Move, gin: Move, on_play: Callable[[Move], object]
) -> None:
    deal = game.deal

    def play(chosen: Move) -> None:
        # A question can hold a move while another tab plays on.
        if game.deal == deal:
            on_play(chosen)

    answers = {Key("play.go_gin"): partial(play, gin), Key("play.pass_up_gin"): partial(play, move)}
    context.ask(Message("play.gin_in_hand", card=gin.card), {**answers, Key("shell.cancel"): None})


def ask_to_abandon(context: Context, rules: Variant, level: Opponent, start: Callable[[], object]) -> None:
    question = Message("play.abandon", rules=rules_name(rules), level=level_name(level))
    context.ask(question, {Key("play.abandon_yes"): start, Key("play.abandon_no"): None})
