"""`gin-tutor study`: test the guide's advice again, and save the results."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from gin_core.app.compiling import compile_engine
from gin_core.app.session import Session
from gin_core.lab.executors import open_executor
from gin_core.lab.studies.design import DEALS, check_size
from gin_core.lab.studies.results import FILE_NAME, Study
from gin_core.lab.studies.run import run_study
from gin_core.lab.tactics import results as tactics
from gin_core.lab.tactics.run import run_tactics
from gin_core.message import GinError
from gin_core.text import say, word
from gin_core.tutor import findings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--tactics", action="store_true", help="advanced.help_tactics")
    parser.add_argument("--deals", type=int, default=DEALS, metavar="N", help="strategy.help_deals")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="strategy.help_seed")
    parser.add_argument("--workers", type=int, metavar="N", help="strategy.help_workers")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="strategy.help_scheduler")
    parser.add_argument("--out", type=Path, metavar="FILE", help="strategy.help_out")
    parser.add_argument("--json", action="store_true", help="strategy.help_json")


def run(args: argparse.Namespace) -> int:
    check_size(args.deals)
    path = args.out or Session.current().data_dir / (tactics.FILE_NAME if args.tactics else FILE_NAME)
    experiments = run_tactics if args.tactics else run_study
    with _replacing(path) as draft, open_executor(args.workers, args.scheduler) as executor:
        compile_engine(args.lang)
        labels = {"desc": say("strategy.progress", args.lang), "unit": say("strategy.unit", args.lang)}
        with tqdm(total=args.deals, disable=None, leave=False, **labels) as bar:
            study = experiments(deals=args.deals, seed=args.seed, executor=executor, progress=bar.update)
        # Shown before it is saved, so that a disk which has filled meanwhile does not take it all.
        as_json = args.json or args.tactics
        print(study.to_json().rstrip() if as_json else _report(study, args.lang), flush=True)
        draft.write_text(study.to_json(), encoding="utf-8", newline="\n")
    print(say("strategy.saved", args.lang, path=str(path)), file=sys.stderr)
    return 0


def _report(study: Study, lang: str) -> str:
    return "\n".join(word(line, lang).replace("\n", "\n   ") for line in findings.report(study))


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a file that becomes `path` if all goes well. A place that cannot be written is refused first."""
    if path.is_dir():
        raise GinError("strategy.out_is_folder", path=str(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=path.parent, prefix=".study-")
    except OSError as error:
        raise GinError("strategy.cannot_write", path=str(path), cause=error.strerror) from error
    with folder:
        draft = Path(folder.name) / FILE_NAME
        yield draft
        draft.replace(path)
