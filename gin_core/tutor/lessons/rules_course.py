"""The rules that can wait until a first deal has been played."""

from dataclasses import replace

from gin_core.rules.variants import OKLAHOMA
from gin_core.rules.view import OPPONENT

from . import picks, plays, quizzes
from .boards import Cards, Dealt
from .first_course import FEW_TURNS, HIS_OPENING, MELDS, NEARLY, OPENING
from .steps import Ask, Help, Lesson, Pick, Play, Step

# fmt: off
SHARED = Lesson("shared", Help.NONE, (
    Step("seven", Cards("7h 7d 7c 8c 9c"), Pick(picks.best_meld), "7c 8c 9c",
         {"7h 7d 7c": "dearer_meld", "7h 7d 7c 8c 9c": "no_meld"}),
    Step("ten", Cards("8s 9s Ts Td Th"), Pick(picks.best_meld), "Ts Td Th", {"8s 9s Ts": "dearer_meld"}),
))

UPCARD = Lesson("upcard", Help.NONE, (
    Step("take", Dealt(OPENING, "9d", "", HIS_OPENING, dealer=OPPONENT), Play(plays.draw_well), "take",
         {"pass": "left_a_meld", "draw": "wrong_in_offer"}),
    Step("pass", Dealt(OPENING, "Kc", "pass", HIS_OPENING), Play(plays.draw_well), "pass",
         {"take": "took_idle"}),
    Step("stock", Dealt(OPENING, "Kc", "pass pass", HIS_OPENING, stock="8c", dealer=OPPONENT),
         Play(plays.draw_well), "draw", {"take": "wrong_in_stock_only"}, own_tip=True),
))

_HE_KNOCKS = "pass pass Kh Qd 9d Qh knock:Ks"
_DEFENCE = "5s 6s 7s  Tc Td Ts"

LAYOFFS = Lesson("layoffs", Help.NONE, (
    Step("fit", Dealt(f"{_DEFENCE} 8h Jh 4d Kd", "Kc", _HE_KNOCKS, "5h 6h 7h  Jc Jd Js  2c 3c 4c  8d"),
         Pick(picks.layoffs), "8h Jh", {"8h": "more_layoffs", "8h Jh Kd": "fits_nowhere", "5s": "is_melded"}),
    Step("chain", Dealt(f"{_DEFENCE} 8h 9h 6c Qs", "Kc", _HE_KNOCKS, "5h 6h 7h  Jc Jd Js  2c 3c 4c  3d"),
         Pick(picks.layoffs), "8h 9h", {"8h": "chain_goes_on", "9h": "needs_link", "8h 9h 6c": "needs_link"}),
    Step("melds_only", Dealt(f"{_DEFENCE} 2h 4h 9c Kd", "Kc", _HE_KNOCKS, "5h 6h 7h 8h  Jc Jd Jh Js  2c 2d"),
         Pick(picks.layoffs), "4h", {"2h 4h": "only_onto_melds"}),
))

_SIX = "9s Ts Js  4c 4d 4h  Ac 2c 3c  6h"
_MANY_TURNS = "pass pass Kh 9c Jd Th 9h Jh Jc"
_UNDERCUT = Dealt(_SIX, "Kc", f"{_MANY_TURNS} knock:Kd", "5d 6d 7d  8c 8d 8h  Qs Ks 4s 2h")

UNDERCUT = Lesson("undercut", Help.NONE, (
    Step("layoffs", _UNDERCUT, Pick(picks.layoffs), "4s Qs Ks",
         {"4s Qs": "chain_goes_on", "Qs Ks": "more_layoffs", "2h 4s Qs Ks": "fits_nowhere"}),
    Step("score", _UNDERCUT, Ask(quizzes.score), "-29",
         {"20": "layoffs_come_first", "-4": "undercut_has_bonus", "-25": "undercut_adds_gap"}, own_tip=True),
    Step("no_queen", replace(_UNDERCUT, opponent="5d 6d 7d  8c 8d 8h  3h Ks 4s 2h"), Ask(quizzes.score), "9",
         {"-26": "needs_link", "13": "layoffs_come_first", "15": "subtract_own"}, own_tip=True),
    Step("tie", replace(_UNDERCUT, opponent="5d 6d 7d 8d  Qc Qd Qh  Ah 2d 3s"), Ask(quizzes.score), "-25",
         {"0": "tie_is_undercut", "25": "bonus_is_defenders"}, own_tip=True),
))

_BEHIND = "Qs Qh Qc  5s 6s 7s  Ac 2h 8h Td"

DETAILS = Lesson("details", Help.NONE, (
    Step("sets/four", Cards("8c Kd 8h 2s 8s Kc 8d"), Pick(picks.whole_set), "8c 8d 8h 8s",
         {"8c 8h 8s": "fourth_left", "Kd Kc": "too_few"}),
    Step("turn/no_return",
         Dealt("3d 4d 5d  6c 7c 6s  Ah 2h 2s  Kh Qd", "Kc", "pass pass Qd take", HIS_OPENING),
         Play(plays.least_deadwood), "discard Kh", {"discard Qd": "just_taken", "discard 2s": "dearer_left"}),
    Step("knock/too_high", Dealt("3d 4d 5d  9s 9h 9d  Ad 2s 3h 5c Kd", "Kc", f"{FEW_TURNS} draw", _BEHIND),
         Play(plays.go_out), "discard Kd",
         {"knock Kd": "over_limit", "discard 9s": "breaks_meld", "discard Ad": "dearer_left"}),
    Step("gin/score", Dealt(f"{MELDS} 6d", "Kc", f"{FEW_TURNS} 6d/knock:Ks", NEARLY), Ask(quizzes.score),
         "37", {"12": "gin_has_bonus", "30": "no_layoffs_on_gin", "25": "gin_adds_deadwood"},
         own_tip=True),
))

_JUST_IN_TIME = Dealt(
    "2d 2h 2s  5d 6d 7d  5s 6s 7s  As  2c", "5s",
    "pass take Jd Ah/Qc Qh/9h take Jc 6h/Qh 8d 5d/Qs Tc 7s/Ts 6c/8s As/4s 3c/6c 4c Js Th 4d 6s/6h Td Jh Qd "
    "6d/5c 4h 8h 7h/3h 7c 9d/7h 5h 3s/3c 8c 3d draw", "9c 9d 9h 9s  Kc Kd Ks  Ad Ah 3s")
_STUCK = "3c 4c 5c 6c 7c 8c 9c  2s Th Jd"
_TO_THE_END = (
    "take Ad 9s/Ah 7c/Tc take 9s As 2d/Kd 8s/Qs 4s/Qd 3d/Qc 3h/4d 2h take 8c take 8s 5d/4s 5c/6s Ks 8d Kc Kh "
    "Qh 7d 6h Th/Jh Jc 4c/3s 8h 6d 7s 6c/3d 9d/3h 2s/4h 7h")
_VOID = Dealt(_STUCK, "3c", f"{_TO_THE_END} Js", "2c 2d 2h  5d 5h 5s  Tc Td Ts  9d", dealer=OPPONENT)

MATCH = Lesson("match", Help.ON_YOUR_OWN, (
    Step("last_draw", _JUST_IN_TIME, Play(plays.go_out), "knock As", {"discard As": "would_void"}),
    Step("void", replace(_VOID, hand=f"{_STUCK} Js", history=f"{_TO_THE_END} draw"), Play(plays.go_out),
         "discard Js", {"knock Js": "over_limit"}),
    Step("void_dealer", _VOID, Ask(quizzes.next_dealer), "alin", {"me": "not_dealer_stays"}),
    Step("dealer", _UNDERCUT, Ask(quizzes.next_dealer), "alin", {"me": "not_winner_deals"}),
    Step("winner", replace(_UNDERCUT, scores=(88, 75)), Ask(quizzes.match_winner), "alin",
         {"me": "target_not_reached", "nobody": "target_reached"}),
))

OKLAHOMA_RULES = Lesson("oklahoma", Help.ON_YOUR_OWN, (
    Step("limit", Dealt(OPENING, "6h", "pass", "Qs Qh Qc  5s 6s 7s  Ac 3c Js Td", variant=OKLAHOMA),
         Ask(quizzes.knock_limit), "6", {"10": "ten_is_standard", "0": "only_ace_means_gin"}),
    Step("taken", Dealt(f"{MELDS} 8s Ks", "6h", "take Kh Jc Jd draw", "4h 5h 6h  Qs Qh  Ac 2c 2s 7d Td",
                        variant=OKLAHOMA),
         Play(plays.go_out), "discard Ks", {"knock Ks": "over_limit", "discard 8s": "dearer_left"}),
    Step("ace", Dealt(f"{MELDS} As Ks", "Ah", "pass pass Kh Kc Jd draw", _BEHIND, variant=OKLAHOMA),
         Play(plays.go_out), "discard Ks", {"knock Ks": "gin_only", "discard As": "dearer_left"},
         own_tip=True),
    Step("spade", Dealt(f"{MELDS} 6d", "Ts", f"{FEW_TURNS} 6d/knock:Ks", "Qs Qh Qc Qd  5s 6s 7s  Ac 2h 7h",
                        variant=OKLAHOMA),
         Ask(quizzes.score), "70", {"35": "spade_doubles", "45": "bonus_doubles_too"}, own_tip=True),
))
# fmt: on

RULES = (UPCARD, SHARED, LAYOFFS, UNDERCUT, DETAILS, MATCH, OKLAHOMA_RULES)
