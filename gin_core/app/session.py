"""Whose data this process works on, and where it is.

The launcher hands these to each kernel as environment variables, so a notebook needs no arguments.
"""

import logging
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from logging.handlers import RotatingFileHandler
from pathlib import Path

from platformdirs import user_data_path

from gin_core.app.store import LOCAL_PROFILE, Store
from gin_core.text import DEFAULT_LANGUAGE, LANGUAGES

DATA_DIR = "GIN_TUTOR_DATA_DIR"
PROFILE = "GIN_TUTOR_PROFILE"
LANGUAGE = "GIN_TUTOR_LANG"
SHARE_PAGE = "GIN_TUTOR_SHARE_PAGE"  # its address, in the kernels of a server that has one
LOG_FILE = "gin-tutor.log"


@dataclass(frozen=True)
class Session:
    """A data folder, a profile within it, and the language to use until that profile chooses one."""

    data_dir: Path
    profile: str = LOCAL_PROFILE
    language: str = DEFAULT_LANGUAGE

    @classmethod
    def current(cls) -> "Session":
        """Return the session that the environment names, by default the user's folder and local profile."""
        folder = os.environ.get(DATA_DIR) or user_data_path("gin-tutor", appauthor=False)
        language = os.environ.get(LANGUAGE, "")
        return cls(
            Path(folder).expanduser().absolute(),
            os.environ.get(PROFILE) or LOCAL_PROFILE,
            language if language in LANGUAGES else DEFAULT_LANGUAGE,
        )

    def environment(self) -> dict[str, str]:
        """Return the variables under which `current` gives this session."""
        return {DATA_DIR: str(self.data_dir), PROFILE: self.profile, LANGUAGE: self.language}

    def store(self) -> Store:
        """Return this profile's store. Nothing is read or created until it is used."""
        return Store(self.data_dir, self.profile)

    def log(self) -> logging.Logger:
        """Return the logger, writing to the terminal and, where it can, to a file in the data folder."""
        logger = logging.getLogger("gin_tutor")
        path = self.data_dir / LOG_FILE
        if any(handler.name == str(path) for handler in logger.handlers):
            return logger
        for old in [handler for handler in logger.handlers if handler.name]:
            logger.removeHandler(old)
            old.close()
        # A kernel replaces sys.stderr with a stream to the browser.
        handlers: list[logging.Handler] = [logging.StreamHandler(sys.__stderr__)]
        with suppress(OSError):
            self.data_dir.mkdir(parents=True, exist_ok=True)
            handlers.append(RotatingFileHandler(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8"))
        for handler in handlers:
            handler.name = str(path)
            handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
            logger.addHandler(handler)
        return logger
