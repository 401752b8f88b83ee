"""What the table shows at each moment of a step."""

from dataclasses import replace

from gin_core.message import Message
from gin_core.rules.cards import Card
from gin_core.rules.deal import Deal
from gin_core.rules.melds import arrange
from gin_core.rules.moves import Action, Phase, as_move
from gin_core.rules.notation import as_cards
from gin_core.rules.view import ME, OPPONENT
from gin_core.text import Key
from gin_core.tutor.lessons import quizzes
from gin_core.tutor.lessons.boards import Cards
from gin_core.tutor.lessons.course import ADVANCED, STRATEGY
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Ask, Help, Pick, Play, PlayOut
from gin_core.tutor.lessons.vocabulary import untaught
from gin_widgets.kit.context import Text
from gin_widgets.table.scene import Control, Hand, Scene
from gin_widgets.table.staging import settlement_scene, view_scene

CHECK = "check"
OPTION = "option:"
# The table's lines that say that nothing was laid off, and the same without the word.
WITHOUT_LAYOFFS = {"table.no_layoffs": "learn.defender_shown", "table.gin_shown": "learn.gin_shown"}


def step_scene(runner: Runner, *, helped: bool = True) -> Scene:
    """Return the board, with the means of answering until the step is solved. Unless `helped`, no marks."""
    scene, goal = as_taught(_board(runner), runner), runner.step.goal
    if runner.solved:
        good = dict.fromkeys(runner.picked, "good")
        return replace(scene, marks={**good, **scene.marks}, clickable=(), controls=())
    if isinstance(goal, Pick):
        # A selection that only lacks cards is kept to be added to; one with a wrong card starts afresh.
        on_track = set(runner.picked) <= set(as_cards(runner.solution))
        scene = replace(
            scene,
            clickable=runner.choices,
            select=len(runner.choices),
            selected=runner.picked if on_track else (),
            prompt=Key("learn.how_to_pick"),
            controls=(Control(CHECK, Key("learn.check"), "primary", key="c"),),
        )
    elif isinstance(goal, Ask):
        options = [Control(OPTION + option.id, option.label) for option in runner.options]
        badges = () if goal.judge is quizzes.knock_limit else scene.badges
        scene = replace(scene, badges=badges, prompt=Key("learn.how_to_ask"), controls=options)
    return replace(
        scene, marks={**scene.marks, **dict.fromkeys(_pointed_at(runner) if helped else (), "hint")}
    )


def position_scene(deal: Deal, *, playable: bool) -> Scene:
    """Return an unfinished deal from the learner's seat."""
    view = deal.view(ME)
    discarding = view.my_turn and view.phase == Phase.DISCARD
    scene = view_scene(view, drawn=deal.hands[ME][-1] if discarding else None, playable=playable)
    # The table's own prompt would say whether a knock is legal, which is often the question.
    prompt = Key("learn.how_to_discard") if discarding and playable else scene.prompt
    # A highlighted button would point at an answer, as often as not the wrong one.
    controls = [replace(control, kind="plain") for control in scene.controls]
    return replace(scene, prompt=prompt, controls=controls, sortable=False)


def as_taught(scene: Scene, runner: Runner) -> Scene:
    """Take off the table whatever only a later step explains."""
    unknown = untaught(runner.lesson, runner.step)
    scene = replace(scene, controls=[control for control in scene.controls if control.id not in unknown])
    if "knock" in unknown:
        scene = replace(scene, badges=())
    if "dealer" in unknown and scene.hand and scene.opponent:
        hand, opponent = (replace(row, dealer=False) for row in (scene.hand, scene.opponent))
        scene = replace(scene, hand=hand, opponent=opponent)
    if "layoff" in unknown and scene.sheet:
        lines = [_without_layoffs(line) for line in scene.sheet.lines]
        scene = replace(scene, sheet=replace(scene.sheet, lines=lines))
    return scene


def _without_layoffs(line: Text) -> Text:
    if isinstance(line, Message) and line.key in WITHOUT_LAYOFFS:
        return Message(WITHOUT_LAYOFFS[line.key], **line.facts)
    return line


def _board(runner: Runner) -> Scene:
    board, goal, deal = runner.step.board, runner.step.goal, runner.deal
    if isinstance(board, Cards):
        held = Hand(loose=as_cards(board.held), name=Key("learn.held")) if board.held else None
        return Scene(hand=_row(as_cards(board.row), runner.picked if runner.solved else ()), opponent=held)
    assert deal
    if deal.result is None:
        return position_scene(deal, playable=isinstance(goal, Play | PlayOut) and not runner.solved)
    if runner.solved and not isinstance(goal, Pick):
        scene = settlement_scene(deal)
        # Past the rules the arithmetic is known, and a phone needs the room for what the lesson has to say.
        if scene.sheet and runner.lesson in (*STRATEGY, *ADVANCED):
            return replace(scene, sheet=replace(scene.sheet, lines=()))
        return scene
    return _unscored(deal, laid_off=_layoffs_are_known(runner))


def _row(cards: tuple[Card, ...], found: tuple[Card, ...]) -> Hand:
    """Return a row as it was laid out, or grouped to show the meld or the deadwood found in it."""
    if found and arrange(found).melds == (found,):
        return Hand(melds=(found,), loose=[card for card in cards if card not in found])
    return Hand.arranged(cards) if found == arrange(cards).loose else Hand(loose=cards)


def _layoffs_are_known(runner: Runner) -> bool:
    """Whether the layoffs are no part of the question, or were picked in this step or the one before."""
    if isinstance(runner.step.goal, Ask) and runner.step.goal.judge is not quizzes.score:
        return True
    done = runner.lesson.steps[: runner.index + runner.solved][-1:]
    return any(isinstance(step.goal, Pick) and step.board == runner.step.board for step in done)


def _unscored(deal: Deal, *, laid_off: bool) -> Scene:
    """Return both hands of a finished deal, with nothing that tells the score."""
    before = view_scene(deal.view(ME), playable=False).score
    scene = replace(settlement_scene(deal), sheet=None, score=before)
    assert deal.result and scene.hand and scene.opponent
    showdown, knocker = deal.result.showdown, deal.result.knocker
    if laid_off or showdown is None:
        return scene
    rows = [scene.hand, scene.opponent]
    for seat in (ME, OPPONENT):
        spread = showdown.knocker if seat == knocker else arrange(deal.hands[seat])
        knocked = seat == knocker and spread.deadwood
        note = Message("learn.knocked_with" if knocked else "table.deadwood", deadwood=spread.deadwood)
        rows[seat] = replace(rows[seat], melds=spread.melds, loose=spread.loose, note=note)
    return replace(scene, hand=rows[ME], opponent=rows[OPPONENT], marks={}, layoffs=())


def _pointed_at(runner: Runner) -> tuple[Card, ...]:
    """Return the cards to mark once help has come to giving the answer."""
    if runner.help < Help.ANSWER or isinstance(runner.step.goal, Ask):
        return ()
    if isinstance(runner.step.goal, Pick):
        return as_cards(runner.solution)
    assert runner.deal
    move = as_move(runner.solution)
    if move.action == Action.TAKE:
        return runner.deal.table.pile[-1:]
    return (move.card,) if move.card else ()
