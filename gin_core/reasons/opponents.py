"""Where the opponent faced parts from sound play: what could be made of him, and what he lets pass."""

from gin_core.analysis.opponents import style_of
from gin_core.analysis.prospects import prospect
from gin_core.analysis.results import Ranking
from gin_core.analysis.styles import manner
from gin_core.message import Message
from gin_core.rules.moves import Action, Move

from .names import by_limit, full_name, level_name
from .why import account

_MORE_UNDERCUTS = 0.06


def basis(ranking: Ranking) -> Message:
    return Message("why.against", level=level_name(ranking.opponent))


def exploit(sound: Ranking, faced: Ranking) -> list[Message]:
    """Return a note, with its reason, if another move is clearly better against the level faced."""
    view, best, usual = faced.view, faced.candidates[0], faced.candidate(sound.candidates[0].move)
    if usual.close:
        return []
    facts = {"level": level_name(faced.opponent), "loss": usual.loss, "noise": 2 * usual.loss_error}
    note = Message("why.exploit", move=full_name(view, best.move), **facts)
    habit = _habit(faced, best.move, usual.move)
    return [note, habit or _in_general(faced, "habit_and", reason=account(faced, usual.move).reason)]


def excuse(sound: Ranking, faced: Ranking, move: Move) -> list[Message]:
    """Return a note if `move`, though it loses against sound play, costs nothing against the level faced."""
    if sound.candidate(move).close or not faced.candidate(move).close:
        return []
    note = Message("why.excused", move=full_name(sound.view, move), level=level_name(faced.opponent))
    return [note, _habit(faced, move, sound.candidates[0].move) or _in_general(faced, "habit")]


def sound_instead(assumed: Ranking, sound: Ranking) -> list[Message]:
    """Return a note for advice that assumes another opponent, if sound play differs."""
    best = sound.candidates[0].move
    if best == assumed.candidates[0].move:
        return []
    return [
        Message("why.sound_instead", level=level_name(assumed.opponent), move=full_name(sound.view, best))
    ]


def _knocks_at_once(faced: Ranking) -> bool:
    style = style_of(faced.opponent)
    return style.habit == style.early == style.late == 1 and style.holds == style.whim == 0


def _in_general(faced: Ranking, name: str, **facts: Message) -> Message:
    if faced.view.knock_limit and not _knocks_at_once(faced):
        return Message(f"style.{name}", manner=manner(style_of(faced.opponent)), **facts)
    return Message(by_limit(faced.view, f"why.{name}"), **facts)


def _habit(faced: Ranking, move: Move, usual: Move) -> Message | None:
    """Of one who knocks as soon as he may, say how that favours `move`, if it is plain how."""
    if not (faced.view.knock_limit and _knocks_at_once(faced)):
        return None
    endings = faced.candidate(move).outcomes
    if (move.action, usual.action) == (Action.KNOCK, Action.DISCARD):
        return Message("why.habit_knock", limit=faced.view.knock_limit, share=endings["lost_to_undercut"])
    if (move.action, usual.action) == (Action.DISCARD, Action.KNOCK):
        return Message("why.habit_wait", share=endings["undercut"], gin=endings["gin"])
    fewer = faced.candidate(usual).outcomes["undercut"]
    lower = prospect(faced.view, move).deadwood < prospect(faced.view, usual).deadwood
    if lower and endings["undercut"] - fewer >= _MORE_UNDERCUTS:
        return Message("why.habit_low", more=endings["undercut"], fewer=fewer)
    return None
