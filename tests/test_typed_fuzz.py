"""However cards and positions are dressed, they read as the plain text does."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gin_core import parse_cards, parse_position
from gin_core.message import GinError
from gin_core.rules.cards import DECK, SUIT_SIGNS
from gin_core.typed.vocabulary import spellings

LABELS = {}
for spelling, label in spellings("label").items():
    LABELS.setdefault(label, []).append(spelling)
RANKS = [
    "ace",
    "deuce",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
]
ENGLISH = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
CHINESE = {"s": "黑桃", "h": "紅心", "d": "方塊", "c": "梅花"}
NAMES = [
    str,
    lambda card: card.pretty,
    lambda card: CHINESE[card.suit] + card.rank_label,
    lambda card: f"一张{CHINESE[card.suit]}{card.rank_label}",
    lambda card: f"a {RANKS[card.rank - 1]} of {ENGLISH[card.suit]}",
]
LISTS = [
    "{card}",
    "{number}、{card}",
    "{number}. {card}",
    "{number}.{card}",
    "({number}) {card}",
    "{card} ({points})",
]
ABOVE = [
    "",
    "Tuesday's game",
    "第三局的局面\n=====",
    "老王 2025-12-25 10:32",
    "Bob:",
    "```text",
    "Hand 3",
    "该敲吗？",
]
BEFORE = ["", "- ", "> ", "老王：", "[10:32] Bob: ", "老王 10:32\n"]
AMONG_CARDS = "a an two three pair of set run kings 9s 5's 3张 一对 K 1、 2. ① ( ) : ， | ♣ 黑桃 9♥ Kd 7 ..."
AROUND = "10:32 老王 ? ## top 忘了 大约 20 he I draw stock discard pile limit oklahoma moves 對手 拿過 should"
SCRAPS = [*AMONG_CARDS.split(), *AROUND.split(), "\n"]


@st.composite
def written(draw, cards):
    name, item = draw(st.sampled_from(NAMES)), draw(st.sampled_from(LISTS))
    items = [item.format(card=name(card), number=at, points=card.points) for at, card in enumerate(cards, 1)]
    return draw(st.sampled_from([" ", "\n", "，"])).join(items)


def test_listed_cards_read_back(size):
    @settings(max_examples=size(150, full=5_000))
    @given(st.lists(st.sampled_from(DECK), unique=True, min_size=1, max_size=11), st.data())
    def check(cards, data):
        assert list(parse_cards(data.draw(written(cards)))) == cards

    check()


def test_cards_under_their_suits_read_back(size):
    @settings(max_examples=size(100, full=5_000))
    @given(
        st.sets(st.sampled_from(DECK), max_size=11),
        st.sampled_from([SUIT_SIGNS, ENGLISH, CHINESE]),
        st.sampled_from(["{}: {}", "{}\n{}", "{0} ({2}): {1}", "| {} | {} |"]),
        st.sampled_from([*NAMES[:3], lambda card: card.rank_label]),
    )
    def check(cards, suits, row, name):
        held = {suit: [name(card) for card in sorted(cards) if card.suit == suit] for suit in "shcd"}
        rows = [row.format(suits[suit], " ".join(names), len(names)) for suit, names in held.items() if names]

        assert set(parse_cards("\n".join(rows))) == cards

    check()


def test_a_pasted_position_reads_as_the_plain_one(size):
    @settings(max_examples=size(60, full=5_000))
    @given(st.permutations(DECK), st.data())
    def check(deck, data):
        zones = {"hand": deck[:11], "pile": deck[11:14], "opponent has": deck[14:16]}
        plain = [f"{LABELS[field][0]}: {' '.join(map(str, cards))}" for field, cards in zones.items()]
        values = {field: data.draw(written(cards)) for field, cards in zones.items()}
        values["stock"] = data.draw(st.sampled_from(["20", "about twenty", "大約二十張", "20 cards left"]))
        before = data.draw(st.sampled_from(BEFORE))
        lines = [f"{before}{data.draw(st.sampled_from(LABELS[field]))}：{values[field]}" for field in values]
        text = "\n".join([data.draw(st.sampled_from(ABOVE)), *data.draw(st.permutations(lines))])

        assert parse_position(text) == parse_position("\n".join([*plain, "stock: 20"]))

    check()


def test_any_jumble_of_these_forms_is_read_or_refused_in_one_line(size):
    @settings(max_examples=size(200, full=10_000))
    @given(st.lists(st.sampled_from(SCRAPS), max_size=12), st.sampled_from([" ", ""]))
    def check(scraps, gap):
        text, hand = gap.join(scraps), "hand: 5h 6h 7h Kc Qd Ks 8s 8d 8c 3d"
        tries = [(parse_position, f"{hand}\n{text}"), (parse_position, f"{text}\n{hand}\npile: {text}")]
        for read, typed in [(parse_cards, text), *tries]:
            try:
                read(typed)
            except GinError as refusal:
                assert "\n" not in str(refusal)

    check()
