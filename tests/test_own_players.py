"""Players that users write: in Python and in a file, when they work and when they do not."""

import json
from dataclasses import replace

import pytest

from gin_core import OKLAHOMA, arena, bot, compare, parse_position, play_match, simulate
from gin_core.app.cli import main
from gin_core.message import GinError

RUNS = {
    "arena": lambda player: arena("novice", player, matches=1),
    "play_match": lambda player: play_match(("novice", player)),
    "simulate": lambda player: simulate(player, deals=1),
    "compare": lambda player: compare("novice", "strong", against=player, deals=2),
}
MY_BOT = """
from gin_core import bot
from next_door import LEVEL

def play(view):
    print("thinking")
    return str(bot(LEVEL).choose(view))

def cheat(view):
    return "knock Ks" if len(view.hand) == 11 else play(view)

def crash(view):
    return {}["missing"]
"""


@pytest.fixture
def my_bot(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend("restored afterwards")
    folder = tmp_path / "我的 bots"
    folder.mkdir()
    (folder / "next_door.py").write_text("LEVEL = 'novice'", encoding="utf-8")
    (folder / "my_bot.py").write_text(MY_BOT, encoding="utf-8")
    return folder / "my_bot.py"


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: None, "returned None"),
        (lambda: "fold", "chose “fold”.*not a move"),
        (lambda: 3, "chose “3”"),
        (lambda: "knock Ks", "chose “knock Ks”.*illegal"),
    ],
)
def test_a_fault_names_the_player_and_gives_the_position_that_it_saw(run, answer, cause):
    seen = []

    def clumsy(view):
        seen.append(view)
        return answer()

    with pytest.raises(GinError, match=f"The player clumsy .*{cause}") as refusal:
        RUNS[run](clumsy)

    assert parse_position(str(refusal.value).partition("\n")[2]) == refusal.value.view == seen[-1]


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("error", [IndexError, SystemExit])
def test_an_exception_is_told_with_the_players_name_and_keeps_its_type_where_it_always_did(run, error):
    def clumsy(view):
        raise error

    with pytest.raises(error if run in ("arena", "play_match") else GinError) as caught:
        RUNS[run](clumsy)

    told = getattr(caught.value, "__notes__", [str(caught.value)])[0]
    assert "The player clumsy" in told and error.__name__ in told
    assert parse_position(told.partition("\n")[2]).my_turn


def test_players_and_rules_go_by_name():
    by_name = arena("quick", "novice", matches=4, variant="oklahoma")
    match = play_match(("casual", "patient"), "俄州", seed=1)

    assert replace(by_name, seconds=0) == replace(
        arena("quick", "novice", matches=4, variant=OKLAHOMA), seconds=0
    )
    assert match.variant == OKLAHOMA and match == play_match(["casual", "patient"], OKLAHOMA, seed=1)
    for players in ("ab", ("strong",), None):
        with pytest.raises(GinError, match="exactly two players"):
            play_match(players)


def test_the_arena_lends_its_luck_only_to_a_bot_without_a_seed(tmp_path):
    def played(player):
        return replace(arena(lambda view: player(view), "novice", matches=2), seconds=0)

    assert played(bot("casual")) == played(bot("casual"))
    assert played(bot("casual", seed=1)) == played(bot("casual", seed=1)) != played(bot("casual", seed=2))


def test_the_command_seats_a_player_from_a_file_with_any_number_of_workers(my_bot, capfd):
    def printed(player, *options):
        assert main(["arena", player, "novice", "--matches=2", "--json", *options]) == 0
        return {**json.loads(capfd.readouterr().out), "a": None, "seconds": None}

    assert printed(f"{my_bot}:play") == printed(str(my_bot), "--workers=2")


@pytest.mark.parametrize(("name", "cause"), [("cheat", "knock Ks"), ("crash", "KeyError: 'missing'")])
@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_command_prints_the_position_in_which_a_player_failed(my_bot, capsys, name, cause, lang):
    assert main(["arena", "strong", f"{my_bot}:{name}", "--lang", lang]) == 2

    trace, _, said = capsys.readouterr().err.partition("gin-tutor: ")
    sentence, _, position = said.partition("\n")
    assert f"my_bot.py:{name}" in sentence and cause in sentence
    assert parse_position(position).my_turn and position.startswith("手牌" if lang == "zh" else "hand")
    assert ('return {}["missing"]' in trace) == (name == "crash") and "gin_core" not in trace


@pytest.mark.parametrize(
    ("source", "ending", "cause"),
    [
        ("", ".py:play", "does not define play"),
        ("play = 3", ".py", "3 is not a player"),
        ("def play(view:", ".py:play", "SyntaxError"),
        ("\nimport no_such_module", ".py:play", "bot.py:2 failed: ModuleNotFoundError"),
        ("", "s.py:play", "bots.py"),
        ("", ":play", "FILE.py:FUNCTION"),
    ],
)
def test_the_command_refuses_a_file_without_a_player_in_one_line(tmp_path, capsys, source, ending, cause):
    (tmp_path / "bot.py").write_text(source, encoding="utf-8")

    assert main(["arena", f"{tmp_path / 'bot'}{ending}", "strong", "--lang", "en"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
