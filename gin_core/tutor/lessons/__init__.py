"""Lessons as data, the judges of their answers, and the one runner for all of them.

To add a lesson, add its steps to one of the `*_course.py` files, and its sentences to the `lessons`,
`answers` or `advanced` catalog. A step names a board, a goal with its judge, one solution, and some wrong
answers with the reason that each must get:

    Step("seven", Cards("7h 7d 7c 8c 9c"), Pick(picks.best_meld), "7c 8c 9c", {"7h 7d 7c": "dearer_meld"})

Progress is stored as a set of step names. So that what was done stays done, a step that moves keeps its name,
and a released lesson gains no step.

The tests solve every step. They also check that no answer passes which the engine marks down, that the moves
leading to a board are plausible, and that no term of `vocabulary.py` is used before it is taught.
"""
