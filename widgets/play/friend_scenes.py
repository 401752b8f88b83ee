"""What changes on the felt when a person has the other seat."""

from dataclasses import replace
from typing import NamedTuple

from wcwidth import wcswidth

from gin_core.app.friend_game import FriendGame
from gin_core.message import Message
from gin_core.rules.view import ME, OPPONENT
from gin_core.text import Key
from gin_widgets.kit.context import Text
from gin_widgets.play.scenes import game_scene, match_over_scene
from gin_widgets.table.scene import Control, Hand, Scene

_ONLY_ALONE = ("hint", "keep", "why_not", "weigh", "replay")
NAME_COLUMNS = 12  # A Chinese character takes two.


class Friend(NamedTuple):
    full_name: Message | str
    there: bool

    @property
    def name(self) -> Message | str:
        """What the table's sentences call him. Beside the cards there is no room for a long name."""
        name = self.full_name
        if isinstance(name, Message) or wcswidth(name) <= NAME_COLUMNS:
            return name
        while wcswidth(name) >= NAME_COLUMNS:
            name = name[:-1]
        return f"{name.rstrip()}…"


def friend_scene(game: FriendGame, friend: Friend, *, summing_up: bool, real_table: bool) -> Scene:
    """Return the scene that 阿林 would get, with no help on it."""
    if game.resigner is None:
        scene = game_scene(game, summing_up=summing_up, real_table=real_table)
    else:
        scene = _resigned(game)
    controls = [control for control in scene.controls if control.id not in _ONLY_ALONE]
    if game.saved.winner is None:
        # It comes where the hint would, before the other small buttons.
        first = next(at for at, control in enumerate(controls) if control.kind == "minor")
        controls.insert(first, Control("resign", Key("friend.resign"), "minor"))
    scene = _with_whereabouts(scene, game, friend)
    if game.request and game.request.seat == ME:
        controls = [_waiting(control, game) for control in controls]
        controls.append(Control("withdraw", Key("friend.withdraw"), "minor" if scene.sheet else "aside"))
    return replace(scene, rival=friend.name, controls=controls, prompt=_prompt(game, friend) or scene.prompt)


def _with_whereabouts(scene: Scene, game: FriendGame, friend: Friend) -> Scene:
    """Say whether he is there, in a place where his coming and going moves no button."""
    note: Text = Message("friend.there" if friend.there else "friend.not_there")
    if (plate := scene.opponent) is None:
        return replace(scene, badges=[*scene.badges, Message("house.both", first=friend.name, second=note)])
    if game.deal.result and plate.note:
        note = Message("house.both", first=plate.note, second=note)
    return replace(
        scene, opponent=replace(plate, name=Message("table.name", name=friend.full_name), note=note)
    )


def _waiting(control: Control, game: FriendGame) -> Control:
    asked = "again" if game.request and game.request.rules else "undo"
    return replace(control, refusal=Key("friend.asked_already")) if control.id == asked else control


def _prompt(game: FriendGame, friend: Friend) -> Text | None:
    if game.request and game.request.seat == ME:
        return Key("friend.asked_match" if game.request.rules else "friend.asked_undo")
    if game.saved.winner is not None or game.deal.result or game.deal.to_move != OPPONENT:
        return None
    if not friend.there:
        return Key("friend.turn_away")
    return Key("friend.still_reading" if game.ahead else "table.their_turn")


def _resigned(game: FriendGame) -> Scene:
    """The deal in play was never shown down, so the other's cards stay his own."""
    scene = match_over_scene(game)
    played = game.match.deals[0].result is not None
    title = Key("friend.you_resigned" if game.resigner == ME else "friend.resigned")
    return replace(
        scene,
        hand=Hand.arranged(game.view.hand),
        sheet=scene.sheet and replace(scene.sheet, title=title, lines=scene.sheet.lines if played else ()),
        controls=[
            each for each in scene.controls if each.id == "again" or (played and each.id != "last_deal")
        ],
    )
