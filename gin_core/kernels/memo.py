"""A table of answers already worked out for one position, which threads share without a lock.

It has two columns and a power of two of rows, and starts as zeros. A row holds its key XORed with its
answer, so one that is half written matches nothing. A newer key takes an older one's row.
"""

import numpy as np

from .jit import kernel
from .table.chance import mix


@kernel
def recall(memo: np.ndarray, key: int) -> int:
    """Return the answer kept for `key`, or -1 if there is none. No key may be 0."""
    row = memo[mix(key, 0) & len(memo) - 1]
    answer: int = row[1]
    return answer if row[0] ^ answer == key else -1


@kernel
def remember(memo: np.ndarray, key: int, answer: int) -> None:
    row = memo[mix(key, 0) & len(memo) - 1]
    row[0], row[1] = key ^ answer, answer
