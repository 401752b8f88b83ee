"""Which steps a person has solved, and its stored form."""

from dataclasses import dataclass
from typing import Any

from gin_core.message import GinError

from .steps import Lesson, Step

SETTING = "lessons"
VERSION = 1


@dataclass(frozen=True)
class Progress:
    """Steps are kept by name, so lessons can be added or reordered without losing anyone's place."""

    solved: frozenset[str] = frozenset()

    @classmethod
    def from_json(cls, stored: Any) -> "Progress":
        """Read the stored form. What is not progress counts as none; a newer form is refused."""
        if not isinstance(stored, dict):
            return cls()
        if isinstance(stored.get("version"), int) and stored["version"] > VERSION:
            raise GinError("learn.newer_progress")
        solved = stored.get("solved")
        return cls(frozenset(map(str, solved)) if isinstance(solved, list) else frozenset())

    def to_json(self) -> dict[str, Any]:
        return {"version": VERSION, "solved": sorted(self.solved)}

    def __or__(self, other: "Progress") -> "Progress":
        return Progress(self.solved | other.solved)

    def after(self, lesson: Lesson, *steps: Step) -> "Progress":
        return Progress(self.solved | set(map(lesson.name_of, steps)))

    def has(self, lesson: Lesson, step: Step) -> bool:
        return lesson.name_of(step) in self.solved

    def begun(self, lesson: Lesson) -> bool:
        return any(self.has(lesson, step) for step in lesson.steps)

    def finished(self, lesson: Lesson) -> bool:
        return all(self.has(lesson, step) for step in lesson.steps)

    def next_step(self, lesson: Lesson) -> int:
        """Return the first unsolved step, or the first of all to go through a finished lesson again."""
        return next((index for index, step in enumerate(lesson.steps) if not self.has(lesson, step)), 0)
