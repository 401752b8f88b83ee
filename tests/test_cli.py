import os
import socket
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from harness import COMMAND

from gin_core.app import cli
from gin_core.app.cli import COMMANDS, main
from gin_core.app.notebooks import copy_notebooks, shipped_folder
from gin_core.app.server import launch
from gin_core.app.session import Session
from gin_core.app.store import database


def has_chinese(text):
    return any("一" <= character <= "鿿" for character in text)


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_has_help_in_the_language_asked_for(command, lang, capsys):
    with pytest.raises(SystemExit) as stop:
        main([*command.split(), "--help", "--lang", lang])

    assert stop.value.code == 0
    assert capsys.readouterr().out.startswith("用法：gin-tutor" if lang == "zh" else "usage: gin-tutor")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal"], "deal"),
        (["--port", "eighty"], "eighty"),
        (["--port", "70000"], "70000"),
        (["--port"], "--port"),
        (["--colour"], "--colour"),
        (["--lang", "fr"], "fr"),
        (["--host", ""], "--host"),
        (["--token", "long-enough"], "--host"),
        (["--host", "127.0.0.1", "--token", "short"], "8"),
        (["--data-dir", __file__], "test_cli.py"),
    ],
)
@pytest.mark.parametrize("lang", ["zh", "en"])
def test_bad_input_is_one_line_that_names_the_cause(arguments, cause, lang, capsys):
    assert main([f"--lang={lang}", *arguments]) == 2

    printed = capsys.readouterr()
    [line] = printed.err.splitlines()
    assert (printed.out, cause in line, has_chinese(line)) == ("", True, lang == "zh")


def test_the_app_does_not_start_on_a_store_from_a_newer_version(store, capsys):
    with store.transaction(write=True) as db:
        db.execute(f"PRAGMA user_version = {database.VERSION + 1}")

    assert main(["--lang", "en", "--no-browser"]) == 2
    assert "newer" in capsys.readouterr().err


def test_help_loads_nothing_heavy_and_survives_a_terminal_without_chinese():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, env=environment
    )

    assert "金拉米" in done.stdout.decode("utf-8")
    assert not [name for name in ("numba", "matplotlib", "voila") if name.encode() in done.stderr]


@pytest.mark.parametrize(("library", "numba"), [(False, False), (False, True), (True, False)])
def test_a_windows_without_the_cpp_runtime_is_told_what_to_install(library, numba, monkeypatch, capsys):
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform="win32", stderr=sys.stderr))
    monkeypatch.setattr(cli, "ctypes", Mock(CDLL=Mock(side_effect=None if library else FileNotFoundError)))
    monkeypatch.setitem(sys.modules, "numba", Mock() if numba else None)

    assert main(["--colour"]) == 2

    lines = capsys.readouterr().err.splitlines()
    explained = [has_chinese(line) for line in lines if "MSVCP140.dll" in line and "vc_redist" in line]
    assert explained == ([] if library or numba else [True, False])


def test_nothing_that_needs_the_cpp_runtime_is_imported_before_it_is_looked_for():
    script = "import sys, gin_core.app.cli; print(*{'llvmlite', 'numba', 'zmq'} & set(sys.modules))"

    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.split() == []
    )


def test_a_busy_port_gives_way_to_another_and_says_so(capsys):
    with socket.create_server((launch.LOOPBACK, 0)) as taken:
        busy = taken.getsockname()[1]
        with launch.listen(launch.LOOPBACK, busy, "en") as listener:
            free = listener.getsockname()[1]

    assert capsys.readouterr().out == f"Port {busy} is busy; using {free} instead.\n"


def test_a_session_passes_through_the_environment(tmp_path, monkeypatch):
    session = Session(tmp_path / "金拉米 教练", "someone", "en")
    for name, value in session.environment().items():
        monkeypatch.setenv(name, value)

    assert Session.current() == session


def test_the_log_is_kept_in_the_data_folder(data_dir):
    for _ in range(2):
        log = Session.current().log()
    log.error("出错了")

    assert (data_dir / "gin-tutor.log").read_text(encoding="utf-8").count("出错了") == 1


def test_the_user_gets_a_copy_of_every_notebook(tmp_path):
    copy_notebooks(tmp_path)

    copies = {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    assert copies == {path.name: path.read_bytes() for path in shipped_folder().glob("*.ipynb")}
    assert "app.ipynb" in copies


def test_an_upgrade_renews_untouched_notebooks_and_never_an_edited_one(tmp_path):
    source, mine = tmp_path, tmp_path / "mine"
    names = ("edited.ipynb", "untouched.ipynb")
    for name in names:
        (source / name).write_bytes(b"old " + name.encode())
    copy_notebooks(mine, source)
    (mine / "edited.ipynb").write_bytes(b"my work")
    assert copy_notebooks(mine, source) == []

    for name in names:
        (source / name).write_bytes(b"new " + name.encode())

    assert copy_notebooks(mine, source) == ["edited.ipynb"]
    assert [(mine / name).read_bytes() for name in names] == [b"my work", b"new untouched.ipynb"]
