"""How the store fails. Code tells faults apart by these types; a fault's key only chooses its sentence."""

from gin_core.message import GinError


class StoreError(GinError):
    """The store could not do what was asked, and nothing in it has changed. Trying again may work."""


class UnusableStore(StoreError):
    """Nothing can be saved here until the person repairs the folder, chooses another, or upgrades."""


class DamagedStore(StoreError):
    """The file was damaged and has been set aside. The next operation starts an empty one."""


class StaleMatch(StoreError):
    """Another tab changed the match first. Nothing was written: read `Store.current` again."""

    def __init__(self, key: str = "store.stale", /) -> None:
        super().__init__(key)


class MissingMatch(StoreError):
    """One match cannot be had, because it was deleted or is damaged. The others are not affected."""


class DamagedMatch(MissingMatch):
    """The match is in the file, but no longer replays."""
