"""Ready positions for the analyzer. They pose questions; the answers come from the engine."""

import inspect
from dataclasses import dataclass

from gin_core.formats.position import read_position
from gin_core.rules.view import View


@dataclass(frozen=True)
class Example:
    topic: str  # the panel that it is made for
    text: str

    @property
    def view(self) -> View:
        return read_position(inspect.cleandoc(self.text))


EXAMPLES = {
    "late": Example(
        "knock",
        """hand: 5h 6h 7h  Jc Jd Js  2s 3s 4s  8c Qd
        pile: Kh Ks Qh Kd Th Qs 9s Kc Td 9h Qc 8s 9c 6s 5c
        opponent has: 7d 4c""",
    ),
    "early": Example("knock", "hand: Tc Jc Qc  9d 9h 9s  Ah 2d 2s 4c Kd\npile: Ks Qh 8s"),
    "low": Example(
        "knock",
        """hand: 4d 5d 6d  8s 9s Ts  Qc Qd Qh  2c Kc
        pile: Kh Js Kd 9h Tc Jh 8h 9c 7c
        opponent has: 5s""",
    ),
    "match_point": Example(
        "knock",
        """hand: 4d 5d 6d  8s 9s Ts  Qc Qd Qh  2c Kc
        pile: Kh Js Kd 9h Tc Jh 8h 9c 7c 6h 6c 7h 5h
        opponent has: 5s
        score: 99-85""",
    ),
    "gin": Example("knock", "hand: As 2s 3s 4s  7c 7d 7h  9d Td Jd  Kc\npile: Kd Qh 9s Qc 6h"),
    "gin_only": Example(
        "knock", "oklahoma: As\nhand: 6c 7c 8c  Td Th Ts  4h 5h 5s 2d Kd\npile: As Kc Qh Js 9h Qd"
    ),
    "last_draw": Example("knock", "hand: 3c 4c 5c  9d 9h 9s  Jh Qh Kh  6d 8s\nstock: 2"),
    "take": Example("moves", "hand: 3c 4c 5c  8d 8s  6h 7h  Qs Kd 2d\npile: Kc Jh Td 8h"),
    "outs": Example(
        "outs", "hand: 5d 6d 6s  Tc Jc Qc  9h 9s  Ah 3c\npile: Kd 9c Qh 9d Ks 2h\nopponent has: 4d"
    ),
    "sevens": Example("melds", "hand: 7c 8c 9c 7h 7d  As 2s 3s 4s 5s\npile: Kd Qh"),
}
