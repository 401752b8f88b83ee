"""Each tip, and each sentence said of an answer, fits its own step. Claims are found in the English."""

import re
from collections import defaultdict
from functools import cache

import pytest
from brute_force import is_meld, least_deadwood, spreads, value
from test_lessons import EXERCISES, at, cards_on_table, every_exercise, possible_answers

from gin_core.analysis.reading import likely_hands
from gin_core.analysis.terms import deadwoods
from gin_core.lab.tactics.cards import is_bait
from gin_core.rules.cards import from_mask
from gin_core.rules.melds import arrange
from gin_core.rules.moves import as_move
from gin_core.rules.view import ME
from gin_core.text import LANGUAGES, catalog, word
from gin_core.tutor.lessons.course import is_advanced
from gin_core.tutor.lessons.runner import Runner
from gin_core.tutor.lessons.steps import Play

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
PLAIN = str.maketrans("♣♦♥♠", "cdhs")
PLAYS = {name: place for name, place in EXERCISES.items() if isinstance(Runner(*place).step.goal, Play)}


def named(text):
    return [card.replace("10", "T").translate(PLAIN) for card in re.findall(CARD, text)]


def names(cards):
    return [str(card) for card in cards]


@cache
def best_spread(*hand):
    return min(spreads(hand), key=lambda spread: value(spread[1]))


def loose(cards):
    return best_spread(*sorted(names(cards)))[1]


def thrown(runner):
    return as_move(runner.solution).card


def is_highest_loose(runner):
    view = runner.deal.view(ME)
    if thrown(runner) is None:
        return view.plain_discard is None and bool(loose(view.hand))
    return thrown(runner).points == max(value([card]) for card in loose(view.without(view.just_took)))


# What has to be so of a step for a tip to speak of it.
TOPICS = {
    r"points you need|makes 100": lambda runner: any(runner.deal.scores),
    r"la(y|id|ying) off|meld by meld": lambda runner: runner.deal.result.showdown.layoffs,
    r"bonus": lambda runner: runner.deal.result.showdown.bonus,
    r"double": lambda runner: runner.deal.view(ME).multiplier == 2,
    r"highest loose card|highest goes": is_highest_loose,
    r"lone card|no partner": lambda runner: str(thrown(runner)) in loose(runner.deal.hands[ME]),
    r"bait": lambda runner: all(is_bait(runner.deal.view(ME), as_move(m).card) for m in runner.step.traps),
    r"face-up|upcard|a (lost )?draw": lambda runner: runner.solution in ("take", "pass", "draw"),
    r"(a|A) knock|pays to wait|waiting": lambda runner: runner.deal.view(ME).can_knock,
    r"press Gin": lambda runner: runner.deal.view(ME).least_deadwood == 0,
    r"He took|he may want": lambda runner: runner.deal.view(ME).opponent_has,
    r"this late": lambda runner: runner.deal.view(ME).stock <= 8,
    r"both ways": lambda runner: len({value(left) for m, left in spreads(names(runner.choices)) if m}) > 1,
}


@every_exercise
def test_a_tip_speaks_only_of_what_its_step_has(lesson, index):
    runner = Runner(lesson, index)
    tip = lesson.tip(runner.step)
    there = {*names(cards_on_table(runner)), *named(word(runner.prompt))}

    assert not [
        each for each, fits in TOPICS.items() if re.search(each, word(tip, "en")) and not fits(runner)
    ]
    assert all(set(named(word(tip, lang))) <= there for lang in LANGUAGES)


def test_a_tip_is_shared_only_by_steps_with_one_judge_and_none_is_left_over():
    judges = defaultdict(set)
    for lesson, index in EXERCISES.values():
        judges[lesson.tip(lesson.steps[index]).key].add(lesson.steps[index].goal.judge)
    written = [f"answers.{name}" for name in catalog("answers") if name.startswith("tip_")]
    written += [f"lessons.{name}" for name in catalog("lessons") if name.endswith("_tip")]

    assert all(len(each) == 1 for each in judges.values())
    assert sorted(judges) == sorted(written)


def melds_with(card, hand):
    return least_deadwood([*hand, card]) <= least_deadwood(hand)


def false_claims(view, move, text):
    """Yield each thing that `text` says of the move and that the cards do not bear out."""
    hand, kept = names(view.hand), names(view.without(move.card))
    left = value(loose(kept))
    count = r"(?:leaves|still have|you have(?: only)?|shows|knock with|Those|Your|With|Right:|even) (\d+)\b"
    if move.card and (said := re.search(count + r"(?![♣♦♥♠])", text)) and int(said[1]) != left:
        yield said[0]
    if (said := re.search(r"belongs to (.*?),", text)) and not (
        is_meld(meld := named(said[1])) and str(move.card) in meld and set(meld) <= set(hand)
    ):
        yield said[0]
    if said := re.search(r"Without it, (.*) would no longer help", text):
        yield from (out for out in named(said[1]) if melds_with(out, kept) or not melds_with(out, hand))
    higher = move.card and any(value([card]) > move.card.points for card in loose(hand))
    claims = {
        r"bite|the bait would": lambda: is_bait(view, move.card),
        r"[Aa] higher|stays in your hand|high card goes first": lambda: higher,
        r"one loose card|only one card is loose|a single card": lambda: len(loose(view.hand)) == 2,
        r"[Tt]hree loose cards": lambda: len(loose(kept)) == 3,
        r"not even your lowest|wins more|better card": lambda: left > view.least_deadwood,
        r"void": lambda: view.stock == 2,
    }
    yield from (claim for claim, holds in claims.items() if re.search(claim, text) and not holds())


@pytest.mark.parametrize("name", PLAYS)
def test_what_is_said_of_a_move_is_true_of_that_move(name):
    step = Runner(*PLAYS[name]).step
    view = step.board.deal.view(ME)

    for move in view.legal_moves():
        text = word(step.goal.judge(view, move).message, "en")
        assert not list(false_claims(view, move, text)), f"{move}: {text}"


@pytest.mark.parametrize("name", [name for name, (lesson, _) in PLAYS.items() if is_advanced(lesson)])
def test_a_sentence_written_for_one_wrong_move_is_said_of_no_other(name):
    answers = possible_answers(Runner(*PLAYS[name]))
    said = {answer: Runner(*PLAYS[name]).answer(answer) for answer in answers}
    own = name.replace("/", "_")

    told = {answer for answer, each in said.items() if not each.right and each.reason.startswith(own)}

    assert told == set(Runner(*PLAYS[name]).step.traps)


def has_a_high_card(hands):
    return sum(any(card.points >= 7 for card in arrange(from_mask(hand)).loose) for hand in hands.tolist())


@pytest.mark.parametrize("name", PLAYS)
def test_what_is_said_of_his_hand_is_what_the_sampler_finds(name):
    step = Runner(*PLAYS[name]).step
    view = step.board.deal.view(ME)
    text = " ".join(word(step.goal.judge(view, move).message, "en") for move in view.legal_moves())

    if re.search(r"probably (as )?low", text):
        assert (deadwoods(likely_hands(view, step.goal.against)) <= view.knock_limit).mean() > 0.5
    if re.search(r"(holds|his|Alin's) high cards", text):
        assert has_a_high_card(likely_hands(view, step.goal.against)[:100]) > 50


@pytest.mark.parametrize("name", PLAYS)
def test_a_prompts_turn_and_count_are_those_of_its_position(name):
    runner = Runner(*PLAYS[name])
    view, prompt = runner.deal.view(ME), word(runner.prompt, "en")
    counts = re.findall(r"(?:leaves(?: exactly| just)?|knock with|down to) (\d+)\b(?! deadwood or)", prompt)

    assert set(re.findall(r"[Tt]urn (\d+)", prompt)) <= {str(view.turn)}
    assert set(counts) <= {str(value(loose(view.without(view.plain_discard))))}


def test_on_the_last_move_a_discard_is_told_of_the_void_whichever_card_it_is():
    assert at("match", "last_draw").answer("discard 2d").reason == "would_void"
    assert at("match", "void").answer("discard 9c").reason == "voided"
