"""The rules lessons, in the order a deal meets them. Their sentences are in the `lessons` catalog."""

from dataclasses import replace

from gin_core.rules.match import shuffled_deck
from gin_core.rules.notation import as_cards
from gin_core.rules.table import FULL_STOCK, LAST_STOCK
from gin_core.rules.variants import OKLAHOMA
from gin_core.rules.view import OPPONENT

from . import picks, plays, quizzes
from .boards import Cards, Dealt
from .guide import sound_move
from .steps import Ask, Help, Lesson, Pick, Play, PlayOut, Step

# fmt: off
CARDS = Lesson("cards", Help.TIP, (
    Step("ace", Cards("7c Kh As 3d Td"), Pick(picks.cheapest), "As", {"3d": "not_cheapest"}),
    Step("faces", Cards("Jc 9d Th As Qs 5c Kd"), Pick(picks.tens), "Th Jc Qs Kd",
         {"Jc Qs Kd": "more_tens", "Th Jc Qs Kd As": "not_ten"}),
    Step("sum", Cards("Ah 6c Qd"), Ask(quizzes.count_points), "17",
         {"19": "faces_are_ten", "27": "ace_is_one", "3": "points_not_cards"}),
))

SETS = Lesson("sets", Help.TIP, (
    Step("three", Cards("Js 4d Jh 9c 4s Jc Qh"), Pick(picks.a_set), "Js Jh Jc",
         {"4d 4s": "too_few", "Js Jh Qh": "mixed_ranks"}),
    Step("four", Cards("8c Kd 8h 2s 8s Kc 8d"), Pick(picks.whole_set), "8c 8d 8h 8s",
         {"8c 8h 8s": "fourth_left", "Kd Kc": "too_few"}),
))

RUNS = Lesson("runs", Help.TIP, (
    Step("three", Cards("3d 4d 5d 6d 7s 8d Qc"), Pick(picks.a_run), "3d 4d 5d",
         {"5d 6d 7s": "mixed_suits", "5d 6d 8d": "gap", "3d 4d": "too_few"}),
    Step("ace", Cards("Qh Kh Ah 2h 3h"), Pick(picks.a_run), "Ah 2h 3h",
         {"Qh Kh Ah": "ace_is_low", "Kh Ah 2h": "ace_is_low"}),
    Step("loose", Cards("5c 6c 7c Td Th Ts 3h 3s Ad Ks"), Pick(picks.loose_cards), "3h 3s Ad Ks",
         {"Ad Ks": "pair_is_loose", "3h 3s Ks": "more_loose", "7c Ks": "is_melded"}),
))

SHARED = Lesson("shared", Help.TIP, (
    Step("seven", Cards("7h 7d 7c 8c 9c"), Pick(picks.best_meld), "7c 8c 9c",
         {"7h 7d 7c": "dearer_meld", "7h 7d 7c 8c 9c": "no_meld"}),
    Step("ten", Cards("8s 9s Ts Td Th"), Pick(picks.best_meld), "Ts Td Th", {"8s 9s Ts": "dearer_meld"}),
))

_OPENING = "3d 4d 5d  9s 9h  6c 7c  Ah 2s 4h"

UPCARD = Lesson("upcard", Help.TIP, (
    Step("take", Dealt(_OPENING, "9d", dealer=OPPONENT), Play(plays.draw_well), "take",
         {"pass": "left_a_meld", "draw": "wrong_in_offer"}),
    Step("pass", Dealt(_OPENING, "Kc", "pass"), Play(plays.draw_well), "pass", {"take": "took_idle"}),
    Step("stock", Dealt(_OPENING, "Kc", "pass pass", stock="8c", dealer=OPPONENT), Play(plays.draw_well),
         "draw", {"take": "wrong_in_stock_only"}, tip="stock"),
))

TURN = Lesson("turn", Help.NONE, (
    Step("draw", Dealt(_OPENING, "Kc", "pass pass Qd", stock="Js"), Play(plays.draw_well), "draw",
         {"take": "took_idle", "discard 9s": "wrong_in_draw"}),
    Step("discard", Dealt(f"{_OPENING} Js", "Kc", "pass pass Qd draw"), Play(plays.least_deadwood),
         "discard Js", {"discard Ah": "dearer_left", "discard 5d": "breaks_meld"}),
    Step("take", Dealt(_OPENING, "Kc", "pass pass Qd Js 8c"), Play(plays.draw_well), "take",
         {"draw": "left_a_meld"}),
    Step("no_return", Dealt(f"{_OPENING} Qd", "Kc", "pass pass Qd take"), Play(plays.least_deadwood),
         "discard 9s", {"discard Qd": "just_taken", "discard 2s": "dearer_left"}),
))

_MELDS = "3d 4d 5d  9s 9h 9d  6c 7c 8c"
_BEHIND = "Qs Qh Qc  5s 6s 7s  Ac 2h 8h Td"
_FEW_TURNS = "pass pass Kh Jc Jd"

KNOCK = Lesson("knock", Help.NONE, (
    Step("knock", Dealt(f"{_MELDS} 4h Ks", "Kc", f"{_FEW_TURNS} draw", _BEHIND), Play(plays.go_out),
         "knock Ks", {"discard Ks": "could_knock", "knock 9s": "over_limit"}),
    Step("too_high", Dealt("3d 4d 5d  9s 9h 9d  Ac 2s 3h 5c Qh", "Kc", f"{_FEW_TURNS} draw"),
         Play(plays.go_out), "discard Qh", {"knock Qh": "over_limit", "discard 9s": "breaks_meld"}),
    Step("score", Dealt(f"{_MELDS} 7h", "Kc", f"{_FEW_TURNS} knock:Ks", "Qs Qh Qc  5s 6s 7s  2h 3c 5h Td"),
         Ask(quizzes.score), "13",
         {"20": "subtract_own", "38": "knock_has_no_bonus", "27": "subtract_not_add"}, tip="difference"),
))

_NEARLY = "Qs Qh Qc Qd  5s 6s 7s  7d 2h 3s"

GIN = Lesson("gin", Help.NONE, (
    Step("gin", Dealt(f"{_MELDS} Ks 6d", "Kc", f"{_FEW_TURNS} draw", _NEARLY),
         Play(plays.go_out, suspense=True), "knock Ks",
         {"discard Ks": "could_gin", "knock 3d": "missed_gin"}, tip="gin"),
    Step("score", Dealt(f"{_MELDS} 6d", "Kc", f"{_FEW_TURNS} knock:Ks", _NEARLY), Ask(quizzes.score), "37",
         {"12": "gin_has_bonus", "30": "no_layoffs_on_gin", "25": "gin_adds_deadwood"}, tip="gin_score"),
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
    Step("knock", replace(_UNDERCUT, hand=f"{_SIX} Kd", history=f"{_MANY_TURNS} draw"),
         Play(plays.go_out, suspense=True), "knock Kd", {"discard Kd": "could_knock"}),
    Step("layoffs", _UNDERCUT, Pick(picks.layoffs), "4s Qs Ks",
         {"4s Qs": "chain_goes_on", "Qs Ks": "more_layoffs", "2h 4s Qs Ks": "fits_nowhere"}),
    Step("score", _UNDERCUT, Ask(quizzes.score), "-29",
         {"20": "layoffs_come_first", "-4": "undercut_has_bonus", "-25": "undercut_adds_gap"}),
    Step("no_queen", replace(_UNDERCUT, opponent="5d 6d 7d  8c 8d 8h  3h Ks 4s 2h"), Ask(quizzes.score), "9",
         {"-26": "needs_link", "13": "layoffs_come_first", "15": "subtract_own"}),
    Step("tie", replace(_UNDERCUT, opponent="5d 6d 7d 8d  Qc Qd Qh  Ah 2d 3s"), Ask(quizzes.score), "-25",
         {"0": "tie_is_undercut", "25": "bonus_is_defenders"}),
))


def _last_draw(hand: str, opponent: str, then: str = "draw") -> Dealt:
    """Return a deal in which both players have thrown whatever they drew, up to the last draw."""
    held = as_cards(f"{hand} {opponent}") + as_cards("" if then == "draw" else then)
    upcard, *thrown = [str(card) for card in shuffled_deck(1) if card not in held]
    history = " ".join(["pass pass", *thrown[: FULL_STOCK - LAST_STOCK - 1], then])
    return Dealt(hand, upcard, history, opponent, dealer=OPPONENT)


_STUCK = "3d 4d 5d  9s 9h 9d  2c 3s 4h 7c"

MATCH = Lesson("match", Help.ON_YOUR_OWN, (
    Step("last_draw", _last_draw(f"{_MELDS} Ah Ks", _BEHIND), Play(plays.go_out), "knock Ks",
         {"discard Ks": "would_void"}),
    Step("void", _last_draw(f"{_STUCK} Ks", _BEHIND), Play(plays.go_out), "discard Ks",
         {"knock Ks": "over_limit"}),
    Step("void_dealer", _last_draw(_STUCK, _BEHIND, "Ks"), Ask(quizzes.next_dealer), "alin",
         {"me": "not_dealer_stays"}),
    Step("dealer", _UNDERCUT, Ask(quizzes.next_dealer), "alin", {"me": "not_winner_deals"}),
    Step("winner", replace(_UNDERCUT, scores=(88, 75)), Ask(quizzes.match_winner), "alin",
         {"me": "target_not_reached", "nobody": "target_reached"}),
))

OKLAHOMA_RULES = Lesson("oklahoma", Help.ON_YOUR_OWN, (
    Step("limit", Dealt(_OPENING, "6h", "pass", variant=OKLAHOMA), Ask(quizzes.knock_limit), "6",
         {"10": "ten_is_standard", "0": "only_ace_means_gin"}),
    Step("taken", Dealt(f"{_MELDS} 8s Ks", "6h", "take Kh Jc Jd draw", variant=OKLAHOMA),
         Play(plays.go_out), "discard Ks", {"knock Ks": "over_limit"}),
    Step("ace", Dealt(f"{_MELDS} Ac Ks", "Ah", f"{_FEW_TURNS} draw", variant=OKLAHOMA),
         Play(plays.go_out), "discard Ks", {"knock Ks": "gin_only"}, tip="gin_only"),
    Step("spade", Dealt(f"{_MELDS} 6d", "Ts", f"{_FEW_TURNS} knock:Ks", "Qs Qh Qc Qd  5s 6s 7s  Ac 2h 7h",
                        variant=OKLAHOMA),
         Ask(quizzes.score), "70", {"35": "spade_doubles", "45": "bonus_doubles_too"}, tip="doubling"),
))

_FIRST_HAND = "4s 5s 6s  8d 8h  2c 3c  Ad Qh Kc"

FIRST_DEAL = Lesson("first_deal", Help.ON_YOUR_OWN, (
    Step("look", Cards(_FIRST_HAND), Pick(picks.a_meld), "4s 5s 6s",
         {"8d 8h": "too_few", "Ad 2c 3c": "no_meld"}),
    Step("play",
         Dealt(_FIRST_HAND, "Js", "pass", "9c 9d 9h  6h 7h 7s  2h 3d 8c Kd",
               stock="3h Ts 5d Jd Qd Kh 2d"),
         PlayOut(sound_move), "pass", {"take": "repeat_to_insist"}),
))
# fmt: on

RULES = (
    CARDS,
    SETS,
    RUNS,
    SHARED,
    UPCARD,
    TURN,
    KNOCK,
    GIN,
    LAYOFFS,
    UNDERCUT,
    MATCH,
    OKLAHOMA_RULES,
    FIRST_DEAL,
)
