"""The manual's examples and links work, the lists of dependencies agree, and no file assumes a locale."""

import ast
import doctest
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>>" in text])
def test_the_examples_in_a_page_run_as_written(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence would be read as part of the output above it.
    text = re.sub(r"(?m)^\s*?```.*$", lambda fence: "\n" * fence[0].count("\n"), PAGES[page])
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)

    result = runner.run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))

    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES)
def test_the_links_in_a_page_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", PAGES[page])

    assert not [target for target in targets if not ((ROOT / page).parent / target).exists()]


def test_the_conda_environment_has_the_packages_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = re.findall(r"(?m)^ +- (\S+[<>=]\S+)$", (ROOT / "environment.yml").read_text(encoding="utf-8"))

    wanted = {f"python{project['requires-python']}", *project["dependencies"]}
    assert {each.replace("matplotlib-base", "matplotlib") for each in conda} == wanted


def test_every_text_file_is_opened_with_an_encoding():
    """The default is the locale's, which on Windows is not UTF-8."""
    careless = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for folder in ("gin_core", "widgets", "benchmarks", "tests")
        for path in (ROOT / folder).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and re.fullmatch(
            r""".*\.(read_text|write_text)\(.*|open\(.*|.*\.open\('[rwax]'.*""", ast.unparse(call), re.DOTALL
        )
        and getattr(call.func, "attr", "open") in ("open", "read_text", "write_text")
        and not re.search(r"encoding=|'utf-8'|'[rwax]\+?b'", ast.unparse(call))
    ]

    assert not careless
