"""The manual's examples and links work, the lists of dependencies agree, and no file assumes a locale."""

import ast
import doctest
import re
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PROJECT = PYPROJECT["project"]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if ">>>" in text])
def test_the_examples_in_a_page_run_as_written(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence would be read as part of the output above it.
    text = re.sub(r"(?m)^\s*?```.*$", lambda fence: "\n" * fence[0].count("\n"), PAGES[page])
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)

    result = runner.run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))

    assert result.attempted and not result.failed


def anchors(path):
    """Return the names that GitHub gives to a page's headings."""
    prose = re.sub(r"(?s)```.*?```", "", path.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.+)$", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES)
def test_the_links_in_a_page_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)\s]+)", PAGES[page])

    assert not [link for link in links if not leads_somewhere(link, ROOT / page)]


def test_the_conda_environment_has_the_packages_dependencies():
    conda = re.findall(r"(?m)^ +- (\S+[<>=]\S+)$", (ROOT / "environment.yml").read_text(encoding="utf-8"))

    # Those with a marker only steer around missing wheels.
    wanted = {each for each in PROJECT["dependencies"] if ";" not in each}
    found = {each.replace("matplotlib-base", "matplotlib").replace("_", "-") for each in conda}
    assert found == {f"python{PROJECT['requires-python']}", *wanted}


def allows(release, system="linux", machine="x86_64"):
    name, version = release.split()
    here = {"sys_platform": system, "platform_machine": machine}
    return all(
        version in each.specifier
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == name and (each.marker is None or each.marker.evaluate(here))
    )


@pytest.mark.parametrize(
    ("system", "machine", "refused"),
    [
        ("darwin", "x86_64", ["numba 0.63", "argon2-cffi-bindings 26.1", "nbconvert 7.18"]),
        ("win32", "ARM64", ["numba 0.62.1", "nbconvert 7.18"]),
        ("darwin", "arm64", ["numba 0.62.1"]),
        ("win32", "AMD64", ["numba 0.62.1"]),
        ("linux", "x86_64", ["numba 0.62.1"]),
    ],
)
def test_each_machine_is_kept_to_releases_that_have_its_wheel(system, machine, refused):
    """benchmarks/installs.py asks the package index itself."""
    releases = ["numba 0.62.1", "numba 0.63", "argon2-cffi-bindings 26.1", "nbconvert 7.18"]

    assert [release for release in releases if not allows(release, system, machine)] == refused


@pytest.mark.parametrize(
    "name", ["anywidget", "ipykernel", "ipywidgets", "jupyter-client", "jupyter-server", "numba", "voila"]
)
def test_a_library_whose_internals_we_extend_is_capped(name):
    installed = Version(metadata.version(name))

    assert not allows(f"{name} {installed.major + 1 if installed.major else 0.99}")


def test_the_default_group_holds_only_what_the_tests_use():
    tests = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/**/*.py"))
    modules = [Requirement(each).name.replace("-", "_") for each in PYPROJECT["dependency-groups"]["dev"]]
    modules.remove("pytest_xdist")  # a plugin, which pytest's options call on

    assert not [name for name in modules if not re.search(rf'(import |from |files\("){name}\b', tests)]


def test_every_text_file_is_opened_with_an_encoding():
    """The default is the locale's, which on Windows is not UTF-8."""
    careless = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for folder in ("gin_core", "widgets", "benchmarks", "tests")
        for path in (ROOT / folder).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "attr", "open") in ("open", "read_text", "write_text")
        and re.fullmatch(
            r""".*\.(read_text|write_text)\(.*|open\(.*|.*\.open\('[rwax]'.*""", ast.unparse(call), re.DOTALL
        )
        and not re.search(r"encoding=|'utf-8'|'[rwax]\+?b'", ast.unparse(call))
    ]

    assert not careless
