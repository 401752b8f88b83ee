"""The analyzer's position, as the felt shows it."""

from dataclasses import replace

from gin_core.reasons.position import position_facts
from gin_core.rules.view import View
from gin_core.text import Key
from gin_widgets.panels.cast import Cast
from gin_widgets.table.scene import Control, Hand, Scene
from gin_widgets.table.staging import counts_of, with_why_not


def board_scene(view: View, cast: Cast, keep: Control, *, whole: bool) -> Scene:
    """`whole` is whether the view is a position, rather than one half set up."""
    *badges, score = position_facts(view)
    scene = Scene(
        hand=Hand.arranged(view.hand) if whole else Hand(loose=view.hand[:13]),
        marks={view.just_took: "drawn"} if view.just_took else {},
        score=cast.about(score),
        badges=badges,
        counts=counts_of(view) if whole else {},
    )
    if not (whole and view.my_turn):
        return scene
    controls = [keep, Control("play_on", Key("onward.play_on"), "minor")]
    return with_why_not(replace(scene, controls=controls), view)
