"""Read-only parts for answers that are remembered, so that no caller can change what the next one gets."""

from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

import numpy as np

K = TypeVar("K")
V = TypeVar("V")


class ReadOnlyDict(dict[Any, Any]):
    """Still a `dict`, for `json` and pandas. A copy of it, made in any way, is a plain one."""

    def __new__(cls, *items: Any, **named: Any) -> Any:
        """`dataclasses.asdict` copies a dict by calling its type."""
        return dict(*items, **named)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this answer is shared and cannot be changed; change a copy, such as dict(...)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def frozen_dict(items: Mapping[K, V]) -> Mapping[K, V]:
    """Return a copy of `items` that cannot be changed."""
    frozen = dict.__new__(ReadOnlyDict)
    dict.update(frozen, items)
    return frozen


def frozen_array(array: np.ndarray) -> np.ndarray:
    """Return a view of `array` that cannot be written to."""
    view = array.view()
    view.flags.writeable = False
    return view
