"""What every page of one running server shares."""

from collections.abc import Callable

from nicegui import ui

from firstblow.model.catalogue import Catalogue
from firstblow.table.fight.live import LiveFight
from firstblow.table.storage.database import Store
from firstblow.web.worker import Worker


class Tracker:
    def __init__(self, store: Store, catalogue: Catalogue, address: str, lan: bool) -> None:
        self.store = store
        self.catalogue = catalogue
        self.address = address  # as another device would reach it
        self.lan = lan
        self.players_key = store.secret("players' key")
        self.worker = Worker()  # for what takes a moment
        self.long_worker = Worker()  # for what has a progress bar, so that it keeps nothing else waiting
        self._fights: dict[int, LiveFight] = {}
        self._watchers: list[Callable[[], object]] = []

    def fight(self, id: int) -> LiveFight:
        """The same object for every tab."""
        if id not in self._fights:
            self._fights[id] = LiveFight(self.store, id)
        return self._fights[id]

    def watch(self, watcher: Callable[[], object]) -> None:
        """Calls it after every change, for as long as the page that is being built stays open."""
        watchers = self._watchers
        watchers.append(watcher)
        ui.context.client.on_delete(lambda: watchers.remove(watcher))

    def changed(self) -> None:
        """Call this once a change is saved."""
        for watcher in [*self._watchers]:
            watcher()

    def forget_fights(self) -> None:
        """After the database has been changed from outside a fight. Open pages must be loaded again."""
        self._fights.clear()
        self._watchers = []
