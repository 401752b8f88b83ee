"""`python -m gin_core` is `gin-tutor`, for when the script's folder is not on the PATH."""

import sys

from gin_core.app.cli import main

if __name__ == "__main__":
    sys.exit(main())
