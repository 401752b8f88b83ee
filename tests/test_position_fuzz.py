"""Any text is a position or a worded refusal, and any position that is accepted can be analyzed."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gin_core import format_position, parse_position
from gin_core.app.position_report import Report, as_json, as_text
from gin_core.formats.decoding import decode_text
from gin_core.message import GinError
from gin_core.rules.cards import DECK
from gin_core.text import LANGUAGES, word
from gin_core.typed.labels import suggested
from gin_core.typed.vocabulary import WORDS as WORDS_KNOWN
from gin_widgets.panels.html import knock, moves, outs, reading

HAND = "hand: 5h 6h 7h Kc Kd Ks 8s 8d 8c 3d"
SCRAPS = "me 对手 pass take draw discard 弃 敲 2c 9♣ K♦ 黑桃A Qh 2 14 31 40-72 无 : ： , # ~ - ** ( )"
WORDS = [
    *(suggested(label, language) for label in WORDS_KNOWN["label"] for language in ("en", "中文")),
    *SCRAPS.split(),
    "\n",
    "\nupcard: 2c\nmoves:",
]


@st.composite
def positions(draw):
    """Text that is nearly always possible, and often extreme: a bare stock, a known hand, match point."""
    deck = [str(card) for card in draw(st.permutations(DECK))]
    if draw(st.booleans()):  # A hand from few ranks has many melds, so it can knock.
        deck.sort(key=lambda card: card[0] not in "A2345")
    held, known = draw(st.sampled_from([11, 10])), draw(st.sampled_from([0, 1, 4, 9, 10]))
    pile = deck[21 : 21 + draw(st.integers(0, 28))]
    most = min(31, 42 - held - len(pile))
    lines = {
        "hand": " ".join(deck[:held]),
        "opponent has": " ".join(deck[11 : 11 + known]),
        "pile": " ".join(pile),
        "stock": draw(st.sampled_from([most, 2, 3]) | st.integers(2, most)),
        "just took": draw(st.sampled_from(["", "", deck[0]])) if held == 11 else "",
        "oklahoma": draw(st.just("no") | st.sampled_from(deck)),
        "score": draw(st.sampled_from(["0-0", "99-99", "99-0", "3-98"])),
    }
    return "\n".join(f"{label}: {value}" for label, value in lines.items())


def read(data):
    """Return the position, or None once the refusal has been checked."""
    try:
        view = parse_position(decode_text(data) if isinstance(data, bytes) else data)
    except GinError as refusal:
        assert all(0 < len(word(refusal, lang)) < 300 for lang in LANGUAGES) and "\n" not in str(refusal)
        return None
    assert view.forgotten >= 0
    assert all(parse_position(format_position(view, lang)) == view for lang in LANGUAGES)
    return view


@pytest.mark.parametrize(
    "inputs",
    [
        st.text() | st.binary(),
        st.lists(st.sampled_from(WORDS)).map(lambda words: f"{HAND}\n{' '.join(words)}"),
        positions(),
    ],
    ids=["anything", "its own words", "positions"],
)
def test_input_round_trips_or_is_refused_in_one_short_line(inputs, size):
    @settings(max_examples=size(150, full=5_000))
    @given(inputs)
    def check(data):
        read(data)

    check()


@pytest.mark.few_worlds
def test_every_finding_is_worded_for_any_position_that_is_accepted(size):
    analyzed = []

    @settings(max_examples=size(20, full=200))
    @given(positions(), st.sampled_from(LANGUAGES), st.sampled_from(["strong", "novice"]))
    def check(text, lang, opponent):
        if (view := read(text)) is None:
            return
        report = Report.of(view, opponent=opponent, seed=0, worlds=32)
        drawn = [as_text(report, lang), moves.moves_html(report.analysis, lang)]
        drawn += [outs.outs_html(report.outs, lang), reading.reading_html(report.read, lang)]
        if report.plans:
            drawn += [knock.verdict_html(report.plans, lang), knock.details_html(report.plans, lang)]
        assert "nan" not in "".join(drawn) and json.dumps(as_json(report), allow_nan=False)
        assert {each.move for each in report.analysis.candidates} == set(view.legal_moves())
        assert sum(report.read.holds.values()) == pytest.approx(10)
        analyzed.append(view)

    check()
    assert len(analyzed) >= 10
