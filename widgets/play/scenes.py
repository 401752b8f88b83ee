"""What the felt shows at each stage of a match."""

from dataclasses import replace

from gin_core.app.game import Game
from gin_core.message import Message
from gin_core.reasons.house import rules_name, tally_lines
from gin_core.reasons.names import level_name
from gin_core.rules.moves import Action, Move, Phase
from gin_core.rules.showdown import Ending
from gin_core.rules.view import ME, OPPONENT, View
from gin_core.text import Key
from gin_widgets.kit.context import Text
from gin_widgets.panels.keeping import KEEP
from gin_widgets.table.scene import Control, Scene, Sheet
from gin_widgets.table.staging import NAMES, settlement_scene, view_scene, with_why_not


def game_scene(
    game: Game, *, pointed: Move | None = None, summing_up: bool = False, real_table: bool = False
) -> Scene:
    """Return the deal in play with a hinted move marked, or its settlement, or the match's result."""
    if game.deal.result is None:
        scene = _in_play(game, pointed, real_table)
    elif summing_up:
        scene = match_over_scene(game)
    else:
        scene = _settlement(game)
    badges = [Key("play.replaying")] if game.replaying else [Key("play.practice")] * game.saved.practice
    return replace(scene, badges=[*scene.badges, *badges])


def _in_play(game: Game, pointed: Move | None, real_table: bool) -> Scene:
    view = game.view
    scene = view_scene(view, drawn=game.drawn)
    if real_table:
        scene = _from_memory(scene, view)
    if scene.opponent:
        scene = replace(scene, opponent=replace(scene.opponent, note=level_name(game.opponent)))
    if view.my_turn and view.phase != Phase.OFFER:
        turn = Message("play.turn", turn=view.turn)
        scene = replace(
            scene,
            caption=Message("play.turn_after", turn=turn, last=scene.caption) if scene.caption else turn,
        )
    no_hint = None if view.my_turn else Key("rules.not_your_turn")
    no_undo = None if game.can_undo else Key("play.nothing_to_undo")
    tools = [
        Control("hint", Key("play.hint"), "minor", refusal=no_hint, key="h"),
        Control("undo", Key("play.undo"), "minor", refusal=no_undo, key="u"),
        Control("rules", Key("play.rules"), "minor", key="r"),
    ]
    if _has_begun(game):
        tools.insert(0, Control("keep", KEEP, "minor", refusal=no_hint))
    if view.can_knock and not (view.variant.gin_only or real_table):
        tools.insert(0, Control("weigh", Key("play.weigh"), "aside", key="w"))
    if game.replaying:
        tools.append(Control("end_replay", Key("play.end_replay"), "minor"))
    if pointed:
        scene = _pointing(scene, pointed)
    return with_why_not(replace(scene, controls=(*scene.controls, *tools)), view, "aside")


def _has_begun(game: Game) -> bool:
    """Whether the person has moved in this match. Until then the first screen has no room for 收藏."""
    return len(game.match.deals) > 1 or any(event.seat == ME for event in game.view.history or ())


def _from_memory(scene: Scene, view: View) -> Scene:
    """Leave what a real table shows: the pile's top card, and 阿林's move until the person answers it."""
    answered = view.history and view.history[-1].seat == ME
    buried = max(0, len(view.pile) - 1)
    scene = replace(scene, opponent=scene.opponent and replace(scene.opponent, known=()))
    return replace(scene, pile=view.pile[-1:], buried=buried, caption=None if answered else scene.caption)


def _pointing(scene: Scene, move: Move) -> Scene:
    """Mark the move's card, select it in place of any other, and make its button the main one."""
    card = scene.pile[-1] if scene.pile and move.action == Action.TAKE else move.card
    gin = any(control.id == "gin" and card not in control.card_refusals for control in scene.controls)
    main = "gin" if gin and move.action == Action.KNOCK else move.action
    controls = [
        replace(control, kind="primary" if control.id == main else "plain") for control in scene.controls
    ]
    marks = {**scene.marks, card: "hint"} if card else scene.marks
    scene = replace(scene, stock_hinted=move.action == Action.DRAW)
    return replace(scene, marks=marks, selected=[move.card] if move.card else (), controls=controls)


def _settlement(game: Game) -> Scene:
    scene = settlement_scene(game.deal)
    tools = [Control("deck", Key("play.deck"), "minor"), Control("replay", Key("play.replay"), "minor")]
    if game.replaying and scene.sheet and game.match.deal.result:
        first = Message("play.first_time", points=game.match.deal.result.points_for(ME))
        return replace(
            scene,
            score=None,
            sheet=replace(scene.sheet, lines=(*scene.sheet.lines, first)),
            controls=(Control("end_replay", Key("play.back_to_match"), "primary", key="n"), *tools),
        )
    onward = "next" if game.match.winner is None else "result"
    controls = (
        Control(onward, Key(f"play.{onward}"), "primary", key="n"),
        Control("review", Key("play.review")),
        *tools,
    )
    return replace(scene, controls=controls)


def match_over_scene(game: Game) -> Scene:
    match = game.match
    results = [deal.result for deal in match.deals if deal.result]
    won = [result for result in results if result.winner == ME]
    gins, undercuts = (sum(result.ending == how for result in won) for how in (Ending.GIN, Ending.UNDERCUT))
    lines: list[Text] = [
        Message(
            "friend.final_score" if game.table else "play.final_score",
            mine=match.scores[ME],
            theirs=match.scores[OPPONENT],
            level=level_name(game.opponent),
            rules=rules_name(match.variant),
        ),
        Message(
            "play.final_deals" if gins or undercuts else "play.final_deals_plain",
            deals=len(results),
            won=len(won),
            gins=gins,
            undercuts=undercuts,
        ),
        *tally_lines(match, NAMES),
    ]
    if game.saved.practice:
        lines.append(Key("play.final_practice"))
    victory = game.saved.winner == ME
    return Scene(
        sheet=Sheet(Key("play.won" if victory else "play.lost"), lines, "good" if victory else "bad"),
        controls=(
            Control("again", Key("play.again"), "primary", key="n"),
            Control("review_match", Key("play.review_match")),
            Control("last_deal", Key("play.last_deal"), "minor"),
        ),
    )
