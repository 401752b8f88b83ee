"""The strategy lessons. Tests hold each to the shipped studies, and each position to the engine."""

from gin_core.rules.variants import OKLAHOMA
from gin_core.rules.view import OPPONENT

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

_HE_TOOK = Dealt("3c 4c 5c  2h 2s 4s  Ad  8d 9s Td 7h", "9d", "take Kc draw",
                 "9c 9d 9h  5d 6d  Jc Js  Ac 3h 6s")

READING = Lesson("reading", Help.ON_YOUR_OWN, (
    Step("dangers", _HE_TOOK, Pick(picks.dangers), "8d 9s Td",
         {"9s": "danger_by_suit", "8d Td": "danger_by_rank", "Ad": "no_known_danger"}),
    Step("safe", _HE_TOOK, Play(plays.safe_discard), "discard 7h",
         {"discard 9s": "feeds", "discard Td": "feeds"}),
), relies_on={"feeding": "holds"})

_SIXES_GONE = Dealt("Js Qs Ks  6d 6s  7c 7h  Ac Ad 2h 3h", "6h", "pass pass 6c 6s/Td Qh draw",
                    "9c 9d 9h  4d 5d  8s 8d  As 2c 4s")

DEAD = Lesson("dead", Help.ON_YOUR_OWN, (
    Step("find", _SIXES_GONE, Pick(picks.dead_pair), "6d 6s", {"7c 7h": "pair_is_alive", "6d": "not_a_pair"},
         lists_pile=True),
    Step("break", _SIXES_GONE, Play(plays.break_dead_pair), "discard 6s", {"discard 7c": "loses_outs"},
         lists_pile=True),
), relies_on={"dead_pair": "holds"})

_LATE = Dealt("4d 4h 4s  9c 9d 9h 9s  2d 3c 3d  7h", "7s",
              "pass pass 9h/Jh As/Qd 3c/6d Kd Th take 8d 8h Js 9c/Kc 6s 3d/Qc Jd 5c take 2c 7c 8c draw",
              "Ac Ad As  5c 5d 5s  Td Th Ts  2h", dealer=OPPONENT)
_LOW = Dealt("4d 5d 6d  7s 8s 9s  Jc Jh Js  2s  5h", "8s",
             "pass take Ks 9s/6h 5s take 3h 4c Kh 6c 2c/5c 2h take Ac Kd Ah 2s/9d 9h/9s take 8d 3d/8c draw",
             "2c 2d 2h  3s 4s 5s  3d 9h Tc Th")
_AT_LAST = Dealt("3h 4h 5h  4c 5c 6c  9c 9d 9h  4d  3d", "4d",
                 "take Ks Th/Js 7s/Qc 7h Kc Ac 6h 2c/8d Jc Qd Kh Ad 9d/Jh Qh 6c/Ah 9c take 7s take 4h take "
                 "5d As draw", "2c 2h 2s  6s 7s 8s  Tc Th Ts  4s", dealer=OPPONENT, variant=OKLAHOMA)
_KNOCK = {"discard Kd": "better_to_knock"}

TIMING = Lesson("timing", Help.ON_YOUR_OWN, (
    Step("early", Dealt("9s 9h 9d  Tc Jc Qc  As 2h 3d 4s  Kd", "Kh", "pass pass Qh Td Js draw",
                        "5c 6c 7c  8d 8h  4d 5h 6s 2c Ts"),
         Play(knock_in_time), "knock Kd", _KNOCK),
    Step("late", _LATE, Play(knock_in_time), "discard 7h",
         {"knock 7h": "better_to_wait", "discard 4d": "breaks_meld"}),
    Step("low", _LOW, Play(knock_in_time), "discard 5h", {"knock 5h": "better_to_go_for_gin"}),
    Step("oklahoma", _AT_LAST, Play(knock_in_time), "discard 4d", {"knock 4d": "better_to_go_for_gin"}),
    Step("again", Dealt("Qs Qh Qd  Tc Th Ts  Ah 2d 3s 4c  Kd", "Ks", "pass pass Kc Jd 9s Kh Js draw",
                        "5d 6d 7d  Ac 2c 3c  4h 5h 6s 8s"),
         Play(knock_in_time), "knock Kd", _KNOCK),
), relies_on={
    "early_knock": "holds_when", "late_knock": "holds", "late_wait": "holds_when", "oklahoma": "holds",
})
# fmt: on

STRATEGY = (OUTS, EARLY, READING, DEAD, TIMING)
