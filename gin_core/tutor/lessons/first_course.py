"""The least that it takes to play a deal, that deal, and a test that skips most of the way to it."""

from . import picks, plays, quizzes
from .boards import Cards, Dealt
from .guide import sound_move
from .steps import Ask, Help, Lesson, Pick, Play, PlayOut, Step

# fmt: off
CARDS = Lesson("cards", Help.TIP, (
    Step("sum", Cards("Ah 6c Qd"), Ask(quizzes.count_points), "17",
         {"19": "faces_are_ten", "27": "ace_is_one", "3": "points_not_cards"}),
))

SETS = Lesson("sets", Help.TIP, (
    Step("three", Cards("Js 4d Jh 9c 4s Jc Qh"), Pick(picks.a_set), "Js Jh Jc",
         {"4d 4s": "too_few", "Js Jh Qh": "mixed_ranks"}),
))

RUNS = Lesson("runs", Help.TIP, (
    Step("ace", Cards("Qh Kh Ah 2h 3h 4s 5h"), Pick(picks.a_run), "Ah 2h 3h",
         {"Qh Kh Ah": "ace_is_low", "2h 3h 4s": "mixed_suits", "2h 3h 5h": "gap", "2h 3h": "too_few"}),
    Step("loose", Cards("5c 6c 7c Td Th Ts 3h 3s Ad Ks"), Pick(picks.loose_cards), "3h 3s Ad Ks",
         {"Ad Ks": "pair_is_loose", "3h 3s Ks": "more_loose", "7c Ks": "is_melded"}),
))

OPENING = "3d 4d 5d  9s 9h  6c 7c  Ah 2h 2s"
HIS_OPENING = "Tc Td Ts  5h 6h  8d 8s  Ac 3h Jc"

TURN = Lesson("turn", Help.NONE, (
    Step("draw", Dealt(OPENING, "Kc", "pass pass Qd", HIS_OPENING, stock="Kh"), Play(plays.draw_well), "draw",
         {"take": "took_idle", "discard 9s": "wrong_in_draw"}),
    Step("discard", Dealt(f"{OPENING} Kh", "Kc", "pass pass Qd draw", HIS_OPENING),
         Play(plays.least_deadwood), "discard Kh",
         {"discard Ah": "dearer_left", "discard 5d": "breaks_meld"}),
    Step("take", Dealt(OPENING, "Kc", "pass pass Qd Kh 8c", "Tc Td Ts  5h 6h  7s 7d  Ac 3h 3s"),
         Play(plays.draw_well), "take", {"draw": "left_a_meld"}),
))

MELDS = "3d 4d 5d  9s 9h 9d  6c 7c 8c"
FEW_TURNS = "pass pass Kh Jc Jd"
NEARLY = "Qs Qh Qc Qd  5s 6s 7s  7d 2h 3s"
_LOW_ENOUGH = "3d 4d 5d  9s 9h 9d  As 2h 3c 4s"
_BEHIND = "Qs Qh Qc  5c 6c 7c  4h 8h Ac Td"

KNOCK = Lesson("knock", Help.NONE, (
    Step("knock", Dealt(f"{_LOW_ENOUGH} Ks", "Kc", f"{FEW_TURNS} draw", _BEHIND), Play(plays.go_out),
         "knock Ks", {"discard Ks": "could_knock", "knock 9s": "over_limit"}),
    Step("score", Dealt(_LOW_ENOUGH, "Kc", f"{FEW_TURNS} knock:Ks", _BEHIND), Ask(quizzes.score), "13",
         {"23": "subtract_own", "38": "knock_has_no_bonus", "33": "subtract_not_add"}, own_tip=True),
))

GIN = Lesson("gin", Help.NONE, (
    Step("gin", Dealt(f"{MELDS} Ks 6d", "Kc", f"{FEW_TURNS} draw", NEARLY), Play(plays.go_out), "knock Ks",
         {"discard Ks": "could_gin", "knock 3d": "missed_gin"}, own_tip=True),
))

FIRST_DEAL = Lesson("first_deal", Help.NONE, (
    Step("play",
         Dealt("4s 5s 6s  8d 8h  2c 3c  Ad Qh Kc", "Js", "pass", "9c 9d 9h  6h 7h 7s  2h 3d 8c Kd",
               stock="3h Ts 5d Jd Qd Kh 2d"),
         PlayOut(sound_move), "pass"),
))

TEST = Lesson("test", Help.ON_YOUR_OWN, (
    Step("loose", Cards("Qc Kc Ac 4h 5h 6h 8d 8h 8s 3s"), Pick(picks.loose_cards), "Ac 3s Qc Kc",
         {"3s": "ace_is_low", "Ac Qc Kc": "more_loose", "3s 8d": "is_melded"}),
    Step("count", Cards("7h 7d 7c 8c 9c Ad Qs"), Ask(quizzes.count_deadwood), "25",
         {"28": "dearer_meld", "11": "one_meld_each", "27": "faces_are_ten"}, own_tip=True),
    Step("take", Dealt("Jh Qh Kh  5s 7s  2c 2d  Ah 4d 9c", "Td", "pass pass 6s",
                       "3c 4c 5c  8s 8h  9d 9h  As 2h 3h"),
         Play(plays.draw_well), "take", {"draw": "left_a_meld"}),
))
# fmt: on

FIRST = (CARDS, SETS, RUNS, TURN, KNOCK, GIN, FIRST_DEAL)
# What a player of rummy or 麻将 knows already. Knocking is new to them.
SKIPPED = FIRST[: FIRST.index(KNOCK)]
