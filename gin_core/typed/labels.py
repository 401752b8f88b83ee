"""The labels of a position: however they are spaced, and when they are misspelt."""

import re

from gin_core.message import GinError, excerpt

from .characters import simplified
from .vocabulary import WORDS, regex, spellings

_SPACING = " _-'’"
_LABELS = {re.sub(f"[{re.escape(_SPACING)}]", "", each): label for each, label in spellings("label").items()}
_BEGINNINGS = {key[:end] for key in _LABELS for end in range(1, len(key) + 1)}
_SAME_SOUND = {ord(pair[0]): pair[1] for row in WORDS["same_sound"] for pair in row.split()}
_OTHER_WORD = regex("<other_words>")


def label_at(text: str, start: int) -> tuple[str, int] | None:
    """Return the exact name and the end of the longest label that begins at `start`."""
    found, key = None, ""
    for end, char in enumerate(text[start : start + 60].lower(), start + 1):
        if key and char in _SPACING:
            continue
        key += char
        if key not in _BEGINNINGS:
            break
        if key in _LABELS and not (char.isascii() and re.match("[a-zA-Z]", text[end : end + 1])):
            found = _LABELS[key], end
    return found


def suggested(label: str, text: str) -> str:
    """Return the usual spelling of a label, in the language of `text`."""
    return str(WORDS["label"][label][0].split(" | ")[bool(re.search("[一-鿿]", text))])


def meant(text: str) -> str | None:
    """Return the label of which `text` is a slip of the fingers. A word of another meaning is none."""
    typed = "".join(char for char in text.lower() if char not in _SPACING)
    for key, label in _LABELS.items():
        if key.isascii():
            near = (
                (key == label or len(key) > 8)
                and _one_slip_apart(typed, key)
                and not _OTHER_WORD.match(typed)
            )
        else:
            near = typed.translate(_SAME_SOUND) == key.translate(_SAME_SOUND)
        if near and " or " not in label:
            return suggested(label, key)
    return None


def unknown_label(text: str) -> GinError:
    if near := meant(simplified(text)):
        return GinError("position.misspelt_label", text=excerpt(text), label=near)
    return GinError("position.unknown_label", text=excerpt(text))


def _one_slip_apart(typed: str, key: str) -> bool:
    """Whether one letter after the first is missing, added, changed, or swapped with the next."""
    same = next(at for at in range(len(key), -1, -1) if typed.startswith(key[:at]))
    rest, wanted = typed[same:], key[same:]
    swapped = rest[1::-1] + rest[2:]
    return same > 0 and (wanted in (rest[1:], swapped) or wanted[1:] in (rest, rest[1:]))
