"""Every command on a terminal that lacks characters, and with streams that are closed or unread."""

import io
import json
import os
import re
import signal
import socket
import subprocess
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import product
from pathlib import Path

import pytest
from harness import COMMAND, PATIENCE, wait_until

from gin_core import format_position, parse_position
from gin_core.app.cli import main
from gin_core.app.streams import prepare_streams
from gin_core.text import catalog

ROOT = Path(__file__).parents[1]
POSITION = ROOT / "tests/cases/positions/late-high.txt"
ANALYZE = ["analyze", str(POSITION), "--worlds", "100"]
# The arguments and their exit status. A quick run takes the first two.
ENDING = [
    (["--help"], 0),
    (["analyze", "no-such-file.txt"], 2),
    (["share", "--codes"], 0),
    (ANALYZE, 0),
    (["review", str(ROOT / "tests/cases/records/one-seat.txt")], 0),
    (["arena", "novice", "novice", "--matches", "2", "--workers", "2"], 0),
    (["train", "--scale", "0"], 2),
]
SERVING = [["share", "--host", "127.0.0.1"], [], ["lab"]]

posix = pytest.mark.skipif(os.name != "posix", reason="closes the streams with sh")


def terminal(monkeypatch, encoding):
    """Return a function that gives what a terminal of this encoding has shown."""
    stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr("sys.stdout", stream)
    monkeypatch.setattr("sys.stderr", stream)
    return lambda: stream.buffer.getvalue().decode(encoding)


def test_an_analysis_is_the_same_in_gbk_but_for_letters_as_suits(monkeypatch):
    main(ANALYZE)  # A first compile would print its progress.
    shown = {}
    for each in ("utf-8", "gbk"):
        read = terminal(monkeypatch, each)
        assert main(ANALYZE) == 0
        shown[each] = read()

    assert "♠" in shown["utf-8"] and "手牌" in shown["gbk"]
    assert shown["gbk"] == shown["utf-8"].translate(str.maketrans("♠♥♦♣−", "shdc-"))


def test_a_position_copied_from_a_gbk_terminal_reads_back(monkeypatch):
    view, read = parse_position(POSITION.read_text(encoding="utf-8")), terminal(monkeypatch, "gbk")
    prepare_streams()

    print(format_position(view, "zh"))

    assert parse_position(read()) == view


@pytest.mark.parametrize("encoding", ["gbk", "gb2312"])
def test_every_character_that_a_command_says_can_be_shown(encoding, monkeypatch):
    areas = ("analyzer", "arena", "cli", "notation", "position", "review", "strategy", "train")
    text = "".join(
        words for area in areas for message in catalog(area).values() for words in message.values()
    )
    read = terminal(monkeypatch, encoding)
    prepare_streams()

    print(*set(text), "🙂")

    assert re.findall(r"\\[xuU]\w+", read()) == [r"\U0001f642"]


def start(arguments, streams):
    """Start a command with all three streams closed, or with an output whose reader has left."""
    if streams == "closed":
        return subprocess.Popen(["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *COMMAND, *arguments])
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as unread:
        outputs = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, streams: unread}
        return subprocess.Popen([*COMMAND, *arguments], stdin=subprocess.DEVNULL, **outputs)


def finish(process):
    """Return the exit status, which is 1 after a traceback and 120 after a last flush that failed."""
    printed = process.communicate(timeout=10 * PATIENCE)
    assert not re.search(rb"Traceback|Exception ignored", b"".join(filter(None, printed))), printed
    return process.returncode


@posix
@pytest.mark.parametrize("streams", ["closed", "stdout", "stderr"])
def test_a_command_ends_as_usual_when_nobody_reads_it(streams, size):
    commands = ENDING[: size(2, full=None)]

    assert [(arguments, finish(start(arguments, streams))) for arguments, _ in commands] == commands


@posix
def test_a_study_is_saved_though_nobody_reads_it(size, data_dir):
    saved = data_dir / "study.json"
    for streams in size(["stdout"], full=["closed", "stdout", "stderr"]):
        saved.unlink(missing_ok=True)

        assert finish(start(["study", "--deals", "2", "--workers", "1"], streams)) == 0
        assert json.loads(saved.read_text("utf-8"))["deals"] == 2


@posix
def test_a_server_serves_when_nobody_reads_it(size):
    for arguments, streams in list(product(SERVING, ["closed", "stdout"]))[: size(1, full=None)]:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        process = start([*arguments, "--no-browser", "--port", str(port)], streams)
        try:
            wait_until(lambda process=process, port=port: process.poll() is not None or answers(port))
            assert process.poll() is None
        finally:
            process.send_signal(signal.SIGTERM)
        assert finish(process) == 0


def answers(port):
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/favicon.ico")
        return connection.getresponse().status
    return None


@posix
def test_a_closed_input_is_refused_as_an_empty_one():
    closed, empty = (
        subprocess.run(["sh", "-c", f'exec "$@" review - {source}', "sh", *COMMAND], capture_output=True)
        for source in ("<&-", "</dev/null")
    )

    assert (closed.returncode, closed.stderr) == (2, empty.stderr)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line_and_a_failure():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, "share", "--codes"], stdout=full, stderr=subprocess.PIPE)

    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
