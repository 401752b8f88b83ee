"""The advanced lessons. Tests hold each to the results in `lab/tactics`, and each answer to the engine."""

from dataclasses import replace

from gin_core.analysis.opponents import YARDSTICK
from gin_core.lab.tactics.results import gain
from gin_core.message import Message
from gin_core.rules.view import OPPONENT
from gin_core.tutor.findings import interval, size

from .boards import Dealt
from .plays import only
from .steps import Help, Lesson, Play, Step


def _exercise(
    name: str, board: Dealt, best: str, tempting: str, against: str = YARDSTICK, *, knock: str = ""
) -> Step:
    """Return the step with a whole `name`, which also names what is said of each move given here."""
    topic = name.replace("/", "_")
    traps = {tempting: f"{topic}_wrong", **({knock: f"{topic}_knock"} if knock else {})}
    return Step(name, board, Play(only(best, f"{topic}_right", traps), against), best, traps, own_tip=True)


# fmt: off
_THREE_LOOSE = Dealt("5c 5d 5h 5s  9d 9h 9s  Ah 2d Jh  6h", "2s", "take Qd 6d Jd/6s 8c 3c/5d take Qh Kh draw",
                     "As 2s 3s 4s  Ad 3c 3h Jd Js Ks")
_ONE_LOOSE = Dealt("Ac 2c 3c  4s 5s 6s 7s 8s 9s  9c  Ks", "4d", "take 4h 4s/5c take 5s take 6h 3s/Kc draw",
                   "3d 4d 5d  5c 6c 7c  3s 8d 9d Jc")

LOOSE = Lesson("loose", Help.ON_YOUR_OWN, (
    _exercise("loose/three", _THREE_LOOSE, "knock Jh", "discard Jh"),
    _exercise("loose/one", _ONE_LOOSE, "discard Ks", "knock Ks"),
), rests_on={"loose/more": 1, "loose/one": -1})

_A_PARTNER = Dealt("9c 9h 9s  Ac Ah 2c 3d 4d 8d Td", "5s", "take 2s Qh/Ks Jd/Ac take Qh 6h/Th 8d/6c take 8h",
                   "5c 5h 5s  6c 6h 6s  Jc Jd Js  7s")
_A_LOW_CARD = Dealt("4d 5d 6d  Jc Jh Js  7s 8d 8s 9d", "8s", "pass take Ks 9s/6h 5s take 3h",
                    "3s 4s 5s  Ac 2d 5c 8c 9s Tc Th")
_A_KNOCK = Dealt("4d 4h 4s  Kc Kd Kh Ks  Ad 3d Jc", "4d", "pass take 9s take 5h",
                 "6c 6d 6h  9c 9h 9s  3h 4c Qc Qd")

TAKE = Lesson("take", Help.ON_YOUR_OWN, (
    _exercise("take/partner", _A_PARTNER, "draw", "take"),
    _exercise("take/low", _A_LOW_CARD, "draw", "take"),
    _exercise("take/knock", _A_KNOCK, "take", "draw"),
), rests_on={"take/combination": -1, "take/low": -1, "take/knock_early": 1})

_CHEAP_BAIT = Dealt("3d 4d 5d  9c 9d 9s  Ah 2c 3h 8h  6c", "Qh",
                    "pass pass 2h/Qc 2c/Jh 3s/5c 4d/5s Th/7c 5d/4s 7h 9d/8d Qd draw",
                    "Tc Td Th  Kc Kh Ks  2h 3s 4h 8c")
_USEFUL_BAIT = Dealt("5c 5d 5h 5s  4s 7d 8c 9c 9d Kc  3s", "Kd",
                     "pass take Qs Ac/Js 5d/3h Jh 7d/Kd 9s/Th draw", "Ac As 2h 3c 6d 7c 7s 8d 9s Td")

BAIT = Lesson("bait", Help.ON_YOUR_OWN, (
    _exercise("bait/cheap", _CHEAP_BAIT, "discard 8h", "discard 2c"),
    _exercise("bait/useful", _USEFUL_BAIT, "discard Kc", "discard 7d"),
), rests_on={"bait/free": 0, "bait/cheap": -1, "bait/breaking": -1})

_HE_WANTS_KINGS = Dealt(
    "Ac Ah As  Ts Js Qs  7h 7s 8s Kh  7d", "Js",
    "take Kd take 3c Kh/8d 4d/2h 3s 5s/4d 8c Ad/6d 4h 9c 9h Tc 2d 5h 2c 3d 6h/5d 5c Ts/6c Th/Qc 3h Jh/Th "
    "8s/6h 4c draw", "4s 5s 6s  Jd Qd Kd  Ad Jh Kc Ks", dealer=OPPONENT)
_LAST_DRAW = Dealt(
    "4d 5d 6d  8h 9h Th  Ad As 3c 3h  5c", "Qc",
    "take 7s 5s/9d Kh/Qs Js Qd Ts Ac/Qc 9c/Jc 2d/Kc Qh take 9h take 9c 2h/5d take 8c 3d/2h 6d/5s 8s 4s/5h "
    "7h/4h Kd 6s 6c/4s Tc 3c/6c 7d/4c 7c take 2d Jd 8d 6h Ks 3h/2s 2c draw",
    "7c 7d 7h  Jh Qh Kh  Ac Ah 3d 3s")

DEFENCE = Lesson("defence", Help.ON_YOUR_OWN, (
    replace(_exercise("defence/safe", _HE_WANTS_KINGS, "discard 8s", "discard Kh", knock="knock Kh"),
            lists_pile=True),
    _exercise("defence/void", _LAST_DRAW, "discard 5c", "knock 5c"),
), rests_on={"defence/late_loose": 1, "defence/sooner_melded": -1, "defence/void_high": 1})

_NEAR_GIN = Dealt("4c 5c 6c  9d 9h 9s  Kc Kd Ks  3s 5d", "Kc",
                  "take 7d 6c take 6h take Jd 5d/Jh Ks/9d take Ts 8c/Ks take",
                  "6h 7h 8h  Qd Qh Qs  Ac 2d 3h 8c", dealer=OPPONENT)

SCORE = Lesson("score", Help.ON_YOUR_OWN, (
    _exercise("score/ahead", replace(_NEAR_GIN, scores=(95, 72)), "knock 5d", "discard 5d"),
    _exercise("score/behind", replace(_NEAR_GIN, scores=(72, 95)), "discard 5d", "knock 5d"),
), rests_on={"score/nearly_home": 1, "score/level": -1, "score/behind": -1})

_EITHER_WAY = Dealt("5d 6d 7d 8d  Jc Qc Kc  Ad 3d 3s 6c", "Th",
                    "pass pass 7h/Ks Kc/Tc 7d/Jh Jc/Kd Qh/Qs 8d/Qd 4d/Qh 3d/4s 5c/9c 9h 7s/7d take",
                    "5c 5h 5s  7s 8s 9s  Ac 3h 4d 7h")

STYLE = Lesson("style", Help.ON_YOUR_OWN, (
    _exercise("style/patient", _EITHER_WAY, "knock 6c", "discard 6c", against="patient"),
    _exercise("style/novice", _EITHER_WAY, "discard 6c", "knock 6c", against="novice"),
), rests_on={"style/patient_early": 1, "style/quick_early": 1, "style/novice_early": -1})
# fmt: on

ADVANCED = (LOOSE, TAKE, BAIT, DEFENCE, SCORE, STYLE)


def findings(lesson: Lesson) -> list[Message]:
    """Return a sentence for each result that a lesson rests on, and last how to read them."""
    sentences = []
    for name in lesson.rests_on:
        measure = gain(name)
        figure = size(measure) if measure.sign else interval(measure)
        sentences.append(Message(f"advanced.{name.replace('/', '_')}", figure=figure))
    return [*sentences, Message("advanced.basis_style" if lesson is STYLE else "advanced.basis")]
