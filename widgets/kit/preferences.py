"""How the person likes the app to look, sound and move. It is one setting in the store."""

from dataclasses import asdict, dataclass
from typing import Any

SETTING = "preferences"
VERSION = 1

# The least time that 阿林 takes over a draw or a discard. At "normal" the eye can just follow each card.
PACES = {"slow": 1.4, "normal": 0.45, "fast": 0.15}
# The switches that the browser acts on.
EFFECTS = ("large_print", "large_cards", "four_colours", "sounds")


@dataclass(frozen=True, kw_only=True)
class Preferences:
    large_print: bool = False
    large_cards: bool = False
    four_colours: bool = False
    sounds: bool = False
    pace: str = "normal"
    real_table: bool = False  # 实战模式

    @property
    def pace_seconds(self) -> float:
        return PACES[self.pace]

    @property
    def zoom(self) -> float:
        """How much larger than usual the text is, as in theme.css."""
        return 1.2 if self.large_print else 1

    @property
    def effects(self) -> list[str]:
        return [name for name in EFFECTS if getattr(self, name)]

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, **asdict(self)}

    @classmethod
    def from_json(cls, data: object) -> "Preferences":
        """Return what was saved. Whatever cannot be read keeps its default, as no play depends on it."""
        if not isinstance(data, dict) or data.get("version") != VERSION:
            return cls()
        switches = {name: data.get(name) is True for name in (*EFFECTS, "real_table")}
        return cls(pace=data["pace"] if data.get("pace") in tuple(PACES) else cls.pace, **switches)
