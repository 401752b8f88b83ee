"""The catalog and the code that uses it agree, whether or not a test ever shows the sentence."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from gin_core.message import Message
from gin_core.text import LANGUAGES, catalog, say, word
from gin_core.typed.vocabulary import WORDS

ROOT = Path(__file__).parents[1]
AREAS = sorted(path.stem for path in (ROOT / "gin_core/text/catalog").glob("*.toml"))
MESSAGES = {f"{area}.{name}": message for area in AREAS for name, message in catalog(area).items()}
SOURCES = sorted(path for folder in ("gin_core", "widgets") for path in (ROOT / folder).rglob("*.py"))
STARTS_LIKE_A_KEY = rf"({'|'.join(AREAS)})\.\w*"
FILE_SUFFIXES = (".css", ".csv", ".ipynb", ".js", ".json", ".npz", ".png", ".sql", ".svg", ".toml", ".txt")


def slots(sentence):
    """Return the facts that a sentence needs. It never needs `rival`, which has a default."""
    names = (name for _, name, _, _ in Formatter().parse(sentence) if name not in (None, "rival"))
    return {re.split(r"[.\[]", name)[0] for name in names}


@pytest.fixture(scope="module")
def nodes():
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}
    return [(path.relative_to(ROOT), node) for path, tree in trees.items() for node in ast.walk(tree)]


def key_like(node):
    """Return a string constant that looks like a key, rather than like a file's or a module's name."""
    text = node.value if isinstance(node, ast.Constant) else None
    if not isinstance(text, str) or not re.fullmatch(STARTS_LIKE_A_KEY, text):
        return None
    is_module = (ROOT / "gin_core" / f"{text.replace('.', '/')}.py").exists()
    return text if text in MESSAGES or not (is_module or text.endswith(FILE_SUFFIXES)) else None


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_both_languages_with_the_same_named_slots(area):
    for name, message in catalog(area).items():
        assert sorted(message) == sorted(LANGUAGES), name
        assert all(sentence.strip() for sentence in message.values()), name
        assert slots(message["zh"]) == slots(message["en"]), name
        assert all(slot.isidentifier() for slot in slots(message["en"])), name


def test_every_key_in_the_code_is_in_the_catalog(nodes):
    # The start of an f-string, such as f"rules.wrong_in_{phase}", has to be the start of some key.
    starts = {id(node.values[0]) for _, node in nodes if isinstance(node, ast.JoinedStr) and node.values}
    used = [(path, key, id(node) in starts) for path, node in nodes if (key := key_like(node))]
    missing = [
        f"{path}: {key}"
        for path, key, is_start in used
        if not (any(known.startswith(key) for known in MESSAGES) if is_start else key in MESSAGES)
    ]

    assert used
    assert not missing


def can_be_spelt(name, pieces, most=3):
    """Return whether a few of the pieces, joined by underscores, make the name."""
    cuts = (cut for cut in re.finditer("_", name) if most > 1 and name[: cut.start()] in pieces)
    return name in pieces or any(can_be_spelt(name[cut.end() :], pieces, most - 1) for cut in cuts)


def test_the_code_can_spell_every_key_in_the_catalog(nodes):
    """A key may be built from parts, so an unused one still passes if the code happens to hold its parts."""
    texts = {
        node.value for _, node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    for template in (ROOT / "gin_core/app/server/page").glob("*.j2"):
        texts |= set(re.findall(r"""["']([\w.]+)["']""", template.read_text("utf-8")))
    pieces = {text.strip("_").replace("/", "_") for text in texts}
    pieces |= {node.name for _, node in nodes if isinstance(node, ast.FunctionDef)}
    pieces |= {node.arg for _, node in nodes if isinstance(node, ast.keyword)}
    pieces |= {key for table in WORDS.values() if isinstance(table, dict) for key in table}

    def is_built(key):
        ends = (end for cut in re.finditer("[._]", key) for end in cut.span())
        return any(
            "." in key[:end] and key[:end] in texts and can_be_spelt(key[end:].lstrip("_"), pieces)
            for end in ends
        )

    for_scripts = ("browser.", "felt.", "page.")  # The browser is sent these areas whole.
    assert not [key for key in MESSAGES if not (key in texts or key.startswith(for_scripts) or is_built(key))]


def test_every_call_that_names_a_key_fills_its_slots(nodes):
    unfilled = []
    for path, call in nodes:
        if not (isinstance(call, ast.Call) and call.args and (key := key_like(call.args[0])) in MESSAGES):
            continue
        given = {keyword.arg for keyword in call.keywords}
        takes_facts = re.search(r"(say|Key|Message|Error|IllegalMove)$", ast.unparse(call.func))
        if takes_facts and None not in given and (left := slots(MESSAGES[key]["en"]) - given):
            unfilled.append(f"{path}:{call.lineno}: {key} lacks {sorted(left)}")

    assert not unfilled


@pytest.mark.parametrize(("chooser", "suffix"), [("by_limit", "gin"), ("by_goal", "margin")])
def test_a_sentence_that_changes_with_the_rules_has_its_twin(chooser, suffix):
    source = "".join(path.read_text("utf-8") for path in SOURCES)
    keys = set(re.findall(rf'{chooser}\([\w.]+, "([\w.]+)"\)', source))

    assert len(keys) > 5 and {f"{key}_{suffix}" for key in keys} <= set(MESSAGES)


def test_a_rivals_name_goes_into_the_sentence_and_leaves_its_facts_alone():
    assert say("play.known", "en", rival="{Aline} <b>") == "{Aline} <b> is known to hold"
    assert say("table.name", "en", name="Alina", rival="{Aline} <b>") == "Alina"
    assert say("play.known", "zh", rival=Message("table.opponent")).startswith("对手")
    assert say("play.known", "en") == "Alin is known to hold"


def test_the_name_of_the_bot_is_spelt_out_only_where_nobody_else_can_be_meant():
    own = {"answers", "cli", "learn", "lessons", "progress", "reference", "server", "shell", "strategy"}
    about_a_position = {key for key in MESSAGES if key.partition(".")[0] not in own}

    assert {key for key in about_a_position if re.search("阿林|Alin", str(MESSAGES[key]))} == {"table.lin"}


@pytest.mark.parametrize(
    ("rival", "sentence"),
    [
        (None, "按先后排列，绿底是阿林弃的"),
        ("老王", "按先后排列，绿底是老王弃的"),
        ("José", "按先后排列，绿底是 José 弃的"),
        ("小王2", "按先后排列，绿底是小王2 弃的"),
    ],
)
def test_a_name_in_letters_is_set_off_from_chinese_by_spaces(rival, sentence):
    assert word(Message("play.pile_key"), "zh", rival=rival) == sentence


def test_a_negative_number_has_a_true_minus_sign_and_a_name_keeps_its_hyphen():
    assert say("onward.points", points=-7.3, margin=1) == "−7.3 ± 1.0"
    assert say("table.name", name="-7") == "-7"


def test_any_name_is_spaced_but_never_from_punctuation():
    assert say("table.did_take", "zh", name="Bob", taken="K♦") == "Bob 拿了 K♦"
    assert say("table.their_turn", "zh", rival="Bob") == "轮到 Bob……"


def test_a_nested_sentence_is_about_the_same_rival_who_takes_a_capital_only_if_he_has_no_name():
    clue, nameless = Message("discard.clue_took", cards="9♣"), Message("table.the_opponent")

    assert word(clue, "en", rival=nameless) == "The opponent took 9♣"
    assert say("coach.stop", "en", cost=clue, rival=nameless) == "Wait a moment. The opponent took 9♣"
    assert say("why.but", "en", merit=clue, rival=nameless) == "Then again, the opponent took 9♣."
    assert say("coach.stop", "en", cost=clue, rival="bob") == "Wait a moment. bob took 9♣"
