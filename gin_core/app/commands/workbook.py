"""`gin-tutor workbook`: a workbook as an A4 worksheet, and as a question and an answer picture an item."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tqdm import tqdm

from gin_core.app.compiling import compile_engine
from gin_core.formats.files import read_text
from gin_core.message import GinError
from gin_core.text import say

if TYPE_CHECKING:
    from gin_core.rules.workbook import Workbook

T = TypeVar("T")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="picture.help_file")
    parser.add_argument("--pdf", metavar="OUT.pdf", type=Path, help="picture.help_pdf")
    parser.add_argument("--pictures", metavar="DIR", type=Path, help="picture.help_pictures")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    text = read_text(args.file)
    # Imported late, so that --help and bad input do not wait for the engine.
    from gin_core.formats.workbook import parse_workbook

    book = parse_workbook(text)
    if not (args.pdf or args.pictures):
        print(say("picture.checked", args.lang, count=len(book.items)))
        return 0
    if not book.items:
        raise GinError("picture.empty")
    for folder in filter(None, [args.pictures, args.pdf and args.pdf.parent]):
        folder.mkdir(parents=True, exist_ok=True)
    compile_engine(args.lang)
    _write(book, args.pdf, args.pictures, args.lang)
    return 0


def _check_options(args: argparse.Namespace) -> None:
    if args.pdf and (args.pdf.suffix.lower() != ".pdf" or args.pdf.is_dir()):
        raise GinError("picture.bad_pdf", path=str(args.pdf))
    if args.pictures and args.pictures.exists() and not args.pictures.is_dir():
        raise GinError("picture.not_a_folder", path=str(args.pictures))


def _write(book: "Workbook", pdf: Path | None, folder: Path | None, lang: str) -> None:
    from gin_core.app.handouts import picture_files
    from gin_core.charts.picture import not_drawn, posed_items
    from gin_core.charts.worksheet import lay_out, pdf_of
    from gin_core.tutor.solution import solve

    items, solutions = posed_items(book), []
    for item, posed in zip(_with_bar(book.items, "items", lang), items, strict=True):
        solutions.append(solve(item.view, item.answer))
        if folder:
            for name, png in picture_files(posed, solutions[-1], lang, max(2, len(str(len(items))))):
                (folder / name).write_bytes(png)
    if folder:
        print(say("picture.wrote_pictures", lang, path=str(folder), count=2 * len(items)))
    if pdf:
        pages = lay_out(items, solutions, lang)
        pdf.write_bytes(pdf_of(_with_bar(pages, "pages", lang), book.title))
        print(say("picture.wrote_pdf", lang, path=str(pdf), pages=len(pages)))
    for posed, solution in zip(items, solutions, strict=True):
        if solution.disputed:
            print(say("picture.disputed", lang, number=posed.number), file=sys.stderr)
    if lacking := not_drawn(*items):
        print(say("picture.not_drawn", lang, characters=lacking), file=sys.stderr)


def _with_bar(steps: Sequence[T], name: str, lang: str) -> Iterable[T]:
    label = say(f"picture.bar_{name}", lang)
    return tqdm(steps, desc=label, bar_format="{l_bar}{bar}| {n}/{total}", leave=False, file=sys.stderr)
