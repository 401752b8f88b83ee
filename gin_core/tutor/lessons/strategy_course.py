"""The strategy lessons. Tests hold each to the shipped studies, and each position to the engine."""

from gin_core.rules.variants import OKLAHOMA

from . import picks, plays
from .boards import Cards, Dealt
from .steps import Help, Lesson, Pick, Play, Step
from .timing import knock_in_time

# fmt: off
OUTS = Lesson("outs", Help.ON_YOUR_OWN, (
    Step("pair", Cards("5d 5s 6c 6h 7d 7s", held="6d 6s"), Pick(picks.outs), "6c 6h",
         {"6c": "more_outs", "6c 6h 7d": "not_an_out"}),
    Step("connector", Cards("3d 4d 5c 6h 7d 7h 8d", held="5d 6d"), Pick(picks.outs), "4d 7d",
         {"7d": "more_outs", "4d 7d 8d": "not_an_out"}),
    Step("both", Cards("4d 5h 5s 6c 6h 7d 7s 8d", held="5d 6d 6s"), Pick(picks.outs), "4d 6c 6h 7d",
         {"6c 6h": "more_outs", "5s": "not_an_out"}),
    Step("keep", Dealt("Tc Jc Qc Kc  2h 2s 2d  5d 6d 6s  4c", "Kh", "pass pass Qd Td Js draw"),
         Play(plays.keep_outs), "discard 4c", {"discard 6s": "loses_outs", "discard Qc": "breaks_meld"}),
), relies_on={"outs": "holds"})

EARLY = Lesson("early", Help.ON_YOUR_OWN, (
    Step("king", Dealt("2c 3c 4c  Th Ts Td  7h 8h  6s 7s  Kd", "Kh", "pass pass Jh draw"),
         Play(plays.lone_and_high), "discard Kd",
         {"discard 8h": "loses_outs", "discard Td": "breaks_meld"}),
    Step("faces", Dealt("6s 7s  8d 9d  4c 4h  Ac 3d  Jh Qc Ks", "2h", "pass pass Tc draw"),
         Play(plays.lone_and_high), "discard Ks",
         {"discard 9d": "loses_outs", "discard Ac": "lone_but_cheap"}),
), relies_on={"early": "holds"})

_HE_TOOK = Dealt("3c 4c 5c  2h 2s 4s  Ad  8d 9s Td 7h", "Kh", "pass pass Qs 9d take Kc draw")

READING = Lesson("reading", Help.ON_YOUR_OWN, (
    Step("dangers", _HE_TOOK, Pick(picks.dangers), "8d 9s Td",
         {"9s": "danger_by_suit", "8d Td": "danger_by_rank", "Ad": "no_known_danger"}),
    Step("safe", _HE_TOOK, Play(plays.safe_discard), "discard 7h",
         {"discard 9s": "feeds", "discard Td": "feeds"}),
), relies_on={"feeding": "holds"})

_SIXES_GONE = Dealt("Js Qs Ks  6d 6s  7c 7h  Ac Ad 2h 3h", "6h", "pass pass Kd Td 6c Qh Tc draw")

DEAD = Lesson("dead", Help.ON_YOUR_OWN, (
    Step("find", _SIXES_GONE, Pick(picks.dead_pair), "6d 6s", {"7c 7h": "pair_is_alive", "6d": "not_a_pair"}),
    Step("break", _SIXES_GONE, Play(plays.break_dead_pair), "discard 6s", {"discard 7c": "loses_outs"}),
), relies_on={"dead_pair": "holds"})

_NINE_TURNS = "pass pass Kc Qd Qh Ks Td 8c take Qs Th 9c 9d Tc 8d take 6s Ts 9h Qc 5d draw"
_WAIT = {"knock Kd": "better_to_wait"}
_KNOCK = {"discard Kd": "better_to_knock"}

TIMING = Lesson("timing", Help.ON_YOUR_OWN, (
    Step("early", Dealt("9s 9h 9d  Tc Jc Qc  As 2h 3d 4s  Kd", "Kh", "pass pass Qh Td Js draw",
                        "5c 6c 7c  8d 8h  4d 5h 6s 2c Ts"),
         Play(knock_in_time), "knock Kd", _KNOCK),
    Step("late", Dealt("4h 5h 6h 7h  Jc Jd Js  2c 3c 4s  Kd", "Kh", _NINE_TURNS, "8c 8d 8s"),
         Play(knock_in_time), "discard Kd", {**_WAIT, "discard Jd": "breaks_meld"}),
    Step("low", Dealt("4h 5h 6h  3c 4c 5c  Jc Jd Js  2s  Kd", "Kh", _NINE_TURNS, "8c 8d 8s"),
         Play(knock_in_time), "discard Kd", _WAIT),
    Step("oklahoma", Dealt("As 2s 3s  5h 6h 7h  4c 5c 6c  3d  Kd", "4d", _NINE_TURNS, "8c 8d 8s",
                           variant=OKLAHOMA),
         Play(knock_in_time), "discard Kd", _WAIT),
    Step("again", Dealt("Qs Qh Qd  Tc Th Ts  Ah 2d 3s 4c  Kd", "Ks", "pass pass Kc Jd Qc Kh Js draw",
                        "5d 6d 7d  Ac 2c 3c  4h 5h 6s 8s"),
         Play(knock_in_time), "knock Kd", _KNOCK),
), relies_on={
    "early_knock": "holds_when", "late_knock": "holds", "late_wait": "holds_when", "oklahoma": "holds",
})
# fmt: on

STRATEGY = (OUTS, EARLY, READING, DEAD, TIMING)
