"""The shipped notebooks, and the user's own copy of them."""

import hashlib
from importlib.resources import files
from pathlib import Path

# The digest of each notebook as it was handed out: a copy that still has one of these was never edited.
HANDED_OUT = ".handed-out"


def shipped_folder() -> Path:
    """Return the folder of the notebooks that came with the installation."""
    return Path(str(files("gin_notebooks")))


def copy_notebooks(folder: Path, source: Path | None = None) -> list[str]:
    """Copy missing notebooks into `folder` and renew untouched ones.

    Return the names of those that were edited and now have a newer shipped version; they stay as they are.
    """
    folder.mkdir(parents=True, exist_ok=True)
    ledger = folder / HANDED_OUT
    known = set(ledger.read_text(encoding="ascii", errors="ignore").split()) if ledger.exists() else set()
    kept = []
    for original in sorted((source or shipped_folder()).glob("*.ipynb")):
        copy, content = folder / original.name, original.read_bytes()
        if not copy.exists() or _digest(copy.read_bytes()) in known:
            # Bytes rather than a file copy, which would carry over a read-only installation's permissions.
            copy.write_bytes(content)
            known.add(_digest(content))
        elif _digest(content) not in known:
            kept.append(original.name)
    ledger.write_text("\n".join(sorted(known)), encoding="ascii")
    return kept


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
