"""The public names: one list of them, which Python and an editor read alike."""

import inspect
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import jedi
import pytest

import gin_core
from gin_core import Card, GinError, Move, View, assess, parse_position

ROOT = Path(__file__).parents[1]


def test_what_the_calls_return_and_raise_is_exported():
    view = parse_position("hand: Js Qs Ks 8c 8d 8h Ac 2s 3h 4d 9s")

    assert (type(view), type(view.hand[0]), type(view.legal_moves()[0])) == (View, Card, Move)
    with pytest.raises(GinError):
        assess("hand: Js Js")
    assert set(dir(gin_core)) == set(gin_core.__all__) and not hasattr(gin_core, "no_such_name")


def test_an_editor_finds_each_export_where_python_does(tmp_path, monkeypatch):
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path))
    editor = {"project": jedi.Project(ROOT), "environment": jedi.InterpreterEnvironment()}

    for name in gin_core.__all__:
        (found,) = jedi.Script(f"from gin_core import {name}", **editor).goto(follow_imports=True)
        value = getattr(gin_core, name)
        assert found.module_path.samefile(inspect.getfile(value if callable(value) else type(value))), name


@pytest.mark.parametrize("package", ["gin_core", "gin_widgets"])
def test_type_checkers_are_told_to_read_the_annotations(package):
    assert (files(package) / "py.typed").is_file()


def test_importing_the_package_loads_none_of_its_exports():
    script = "import sys, gin_core; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()

    assert {name for name in loaded if name.startswith(("gin_", "num"))} == {"gin_core"}
