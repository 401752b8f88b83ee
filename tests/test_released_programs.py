"""The released manual, commands and notebooks, of which people have copies, run against today's code."""

import ast
import doctest
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from ipywidgets import Widget
from pandas import Series

from gin_core import parse_record
from gin_core.app.cli import main
from gin_widgets.kit.context import Context

CASES = Path(__file__).parent / "cases"
RELEASED = CASES / "released"
FOLDERS = {"5f60358": RELEASED, "cad0460": RELEASED / "cad0460"}
PAGES = {
    f"{release}-{page}": text
    for release, folder in FOLDERS.items()
    for page, text in re.findall(
        r"(?ms)^## (\w+)$(.*?)(?=^## |\Z)", (folder / "manual.txt").read_text("utf-8")
    )
}
JSON_KEYS = [json.loads((folder / "json-keys.json").read_text("utf-8")) for folder in FOLDERS.values()]

# The commands that the manual gives, with smaller counts.
COMMANDS = {
    "analyze": "position.txt --chart out.png --opponent casual --seed 1 --worlds 100",
    "review": "record.txt",
    "arena": "strong novice --matches 2 --rules oklahoma --seed 1 --workers 1 --record kept",
    "study": "--deals 10 --seed 1 --workers 1 --out study.json",
}
OPTIONS_NOT_RUN = {
    "": "--port --no-browser --host --token --version --data-dir --max-tabs",
    "share": "--codes --host --max-tabs --no-browser --port --token",
    "lab": "--port --no-browser",
    "train": "--out --seed --scale --start",
    "arena": "--scheduler",
    "study": "--scheduler --tactics",
}
# The changes that each notebook's prose invites, as the text to find and what to put in its place.
EDITS = {
    "app": [],
    "analyze": [
        ("7♣ 8♣ 9♣", "7♣ 5♣ 6♣"),
        ('"strong"', '"novice"'),
        (" K♦ 10♥ Q♠ 9♠ K♣ 10♦ 9♥ Q♣ 8♠ 9♣ 6♠ 5♣", ""),
        ("Q♠ K♠ 4♠", "3♥ K♠ 4♠"),
    ],
    "learn": [("4♥ K♦", "4♥ 7♠"), ("8♥ 9♥", "8♥ 10♥")],
    "play": [("# table.", "table."), ('"en"', '"zh"'), ("seed=7", "seed=8"), ('"novice"', '"casual"')],
    "strategy": [
        *(('"early_knock"', f'"{name}"') for name in ("outs", "early", "feeding", "dead_pair")),
        *(('"early_knock"', f'"{name}"') for name in ("late_knock", "late_wait", "oklahoma")),
        ('"strong", by=', '"novice", by='),
        ('lang="zh"', 'lang="en"'),
        ('"strong"', '"casual"'),
        ("LIMITS[0]", "LIMITS[1]"),
        ("LIMITS[0]", "LIMITS[2]"),
        ("deals=400, seed=1", "deals=40, seed=2"),
    ],
}
LATER_EDITS = EDITS | {
    "analyze": [
        ("7♣ 8♣ 9♣", "7♣ 5♣ 6♣"),
        (" K♦ 10♥ Q♠ 9♠ K♣ 10♦ 9♥ Q♣ 8♠ 9♣ 6♠ 5♣", ""),
        ("对手确定有：9♦", "对手确定有：4♣"),
        ("Q♠ K♠ 4♠", "3♥ K♠ 4♠"),
    ],
    "count": [('find_outs("6♦ 6♠")', 'find_outs("5♦ 6♦ 6♠")')],
    "my_alin": [("knock=10)", "knock=5)"), ("matches=20, seed=1", "matches=20, seed=2")],
}
NOTEBOOKS = {"5f60358": EDITS, "cad0460": LATER_EDITS}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES)
def test_the_manuals_examples_print_what_they_printed(page, size):
    if page == "cad0460-laboratory" and size(True, full=False):
        pytest.skip("its thousands of deals are left to benchmarks/reliability.py")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.IGNORE_EXCEPTION_DETAIL
    examples = doctest.DocTestParser().get_doctest(PAGES[page], {}, page, page, 0)

    result = doctest.DocTestRunner(optionflags=flags).run(examples)

    assert result.attempted and not result.failed


def test_the_error_can_be_caught_by_the_name_that_the_manuals_printed():
    from gin_core.rules.message import GinError

    with pytest.raises(GinError):
        parse_record("gin-tutor record 1\nrules: hollywood")


def keys(value, path=""):
    if isinstance(value, dict):
        names = {name: "*" if re.fullmatch(r"-?\d+|[2-9TJQKA][cdhs]", name) else name for name in value}
        return {key for name in value for key in keys(value[name], f"{path}.{names[name]}".lstrip("."))}
    if isinstance(value, list):
        return {key for each in value for key in keys(each, f"{path}[]")}
    kinds = {str: "text", bool: "flag", int: "number", float: "number"}
    return {f"{path}: {kinds.get(type(value))}"}


@pytest.mark.few_worlds
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_its_options_and_prints_its_json_keys(command, capsys):
    shutil.copy(CASES / "positions/late-high.txt", "position.txt")
    shutil.copy(RELEASED / "record-of-one-deal.txt", "record.txt")
    study = "format: number", "seed: number", "deals: number", "weights: text", "measures.outs/all[]: number"

    assert main([command, *COMMANDS[command].split(), "--json"]) == 0

    released = {key for each in JSON_KEYS for key in each.get(command, study)}
    assert not released - keys(json.loads(capsys.readouterr().out))


def test_a_position_can_be_piped_in(capsys, monkeypatch):
    typed = "hand: 5-6-7♥ K♣ K♦ K♠ 8♠ 8♦ 8♣ 3♦ Q♥\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))

    assert main(["analyze", "-", "--lang", "en", "--worlds", "100"]) == 0
    assert "Knock" in capsys.readouterr().out


@pytest.mark.parametrize("command", OPTIONS_NOT_RUN)
def test_the_options_too_dear_to_run_are_still_there(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])

    assert set(OPTIONS_NOT_RUN[command].split()) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out))


@pytest.fixture
def pages(monkeypatch):
    """Every `Context` that the cells make."""
    made, make = [], Context.__init__
    monkeypatch.setattr(Context, "__init__", lambda *given: made.append(given[0]) or make(*given))
    Context.default.cache_clear()
    yield made
    Context.default.cache_clear()


def run_cell(source, names):
    """Run a cell as a kernel would, and draw its last value. A kernel each would take longer than they do."""
    *body, last = ast.parse(source).body or [ast.Pass(lineno=1, col_offset=0)]
    is_value = isinstance(last, ast.Expr)
    exec(compile(ast.Module(body if is_value else [*body, last], []), "cell", "exec"), names)
    value = eval(ast.unparse(last), names) if is_value else None
    if not isinstance(value, Widget | Series | int | float | str | None):
        assert value._repr_html_() or value._repr_svg_(), source


def shortened(cell):
    """Play fewer deals and matches. The code that runs is the same."""
    cell = re.sub(r"(?<!\w)deals=\d{2,}", "deals=100" if "simulate(" in cell else "deals=10", cell)
    return re.sub(r"matches=\d+", "matches=2", cell)


@pytest.mark.few_worlds
@pytest.mark.parametrize(
    ("release", "name"), [(each, name) for each in NOTEBOOKS for name in NOTEBOOKS[each]]
)
def test_a_notebook_runs_as_it_is_and_with_the_changes_that_it_invites(release, name, pages, size):
    notebook = json.loads((FOLDERS[release] / f"notebooks/{name}.ipynb").read_text("utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    names, sized = {}, size(shortened, full=str)

    for cell in cells:
        run_cell(sized(cell), names)
    for old, new in NOTEBOOKS[release][name][: size(1, full=None)]:
        places = [at for at, cell in enumerate(cells) if old in cell]
        assert places, old
        for at in places:
            run_cell(sized(cells[at].replace(old, new).removeprefix("# ")), names)
            if cells[at].startswith("position ="):
                run_cell(cells[at + 1], names)

    for page in pages:
        page.wait()
    assert pages or "gin_widgets" not in "".join(cells)
    assert not [page.page.notice for page in pages if page.page.notice]
