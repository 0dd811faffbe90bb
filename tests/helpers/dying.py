"""A process that is killed at a chosen point among its writes."""

import os
import signal
import sys

from firstblow.table.storage.backup import read_backup, restore
from firstblow.table.storage.database import Store

WRITES = ("backup", "executescript", "executemany", "fsync", "replace", "unlink")


def upgrade_or_restore(folder, file, points, dies_at):
    """`points` counts the moments just before and just after a write."""

    def watch(frame, event, called):
        if event.startswith("c_") and called.__name__ in WRITES and not isinstance(called.__self__, str):
            points.value += 1
            if points.value == dies_at:
                os.kill(os.getpid(), signal.SIGKILL)

    if file is None:
        sys.setprofile(watch)
        Store(folder)
    else:
        store, contents = Store(folder), read_backup(file.read_bytes())
        sys.setprofile(watch)
        restore(store, contents)
    sys.setprofile(None)
