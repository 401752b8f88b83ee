"""Counts of cards, in digits or in words of either language."""

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_ENGLISH = [
    *f"{_UNITS} {_TEENS}".split(),
    *(f"{tens} {unit}".strip() for tens in ("twenty", "thirty") for unit in ("", *_UNITS.split())),
]
_CHINESE = [tens + unit for tens in ("", "十", "二十", "三十") for unit in ("", *"一二三四五六七八九")][1:]
_NUMBERS = {word: number for words in (_ENGLISH, _CHINESE) for number, word in enumerate(words, 1)}
_NUMBERS["两"] = 2

_WORDS = "|".join(word.replace(" ", "[ -]") for word in sorted(_NUMBERS, key=len, reverse=True))
NUMBER = rf"(?:(?<![0-9])[0-9]{{1,4}}(?![0-9])|(?<![a-z])(?:{_WORDS})(?![a-z]))"


def number_of(text: str) -> int:
    """Return the value of what `NUMBER` matched."""
    return _NUMBERS.get(text.lower().replace("-", " ")) or int(text)
