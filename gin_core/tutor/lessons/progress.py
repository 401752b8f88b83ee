"""Which steps a person has solved, and its stored form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gin_core.rules.message import GinError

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

    def after(self, lesson: Lesson, step: Step) -> "Progress":
        return Progress(self.solved | {f"{lesson.id}/{step.id}"})

    def has(self, lesson: Lesson, step: Step) -> bool:
        return f"{lesson.id}/{step.id}" in self.solved

    def finished(self, lesson: Lesson) -> bool:
        return all(self.has(lesson, step) for step in lesson.steps)

    def next_step(self, lesson: Lesson) -> int:
        """Return the first unsolved step, or the first of all to go through a finished lesson again."""
        return next((index for index, step in enumerate(lesson.steps) if not self.has(lesson, step)), 0)

    def next_lesson(self, lessons: Sequence[Lesson]) -> Lesson:
        """Return the first unfinished lesson from the furthest one begun, else from the start."""
        begun = [
            i for i, lesson in enumerate(lessons) if any(self.has(lesson, step) for step in lesson.steps)
        ]
        ahead = [*lessons[max(begun, default=0) :], *lessons]
        return next((lesson for lesson in ahead if not self.finished(lesson)), lessons[0])
