"""A mistake comes back against the person whom it was made against."""

from dataclasses import replace

from gin_core.app.store import MissingMatch, Store
from gin_core.app.store.mistakes import Mistake
from gin_core.app.store.reviews import opponents_faced
from gin_core.app.store.rivalry import assumed, style_shown
from gin_core.app.store.rivals import rival_with_id
from gin_core.tutor.drills import Drill
from gin_widgets.panels.cast import Cast


def with_its_opponent(store: Store, mistake: Mistake) -> tuple[Drill, Cast]:
    """Return its drill, and who sits opposite. A rival plays as he is known to today, as in the analyzer."""
    if mistake.match_id is None or mistake.deal is None:
        return mistake.drill, Cast()
    try:
        saved = store.load(mistake.match_id)
    except MissingMatch:
        return mistake.drill, Cast()
    cast = Cast.in_match(store, saved)
    if rival := rival_with_id(store, cast.rival_id):
        return replace(mistake.drill, opponent=assumed(style_shown(store, rival))), cast
    return replace(mistake.drill, opponent=opponents_faced(store, saved)[mistake.deal]), cast
