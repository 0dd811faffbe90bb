"""Keeps the machine code between runs, and loads it without importing Numba."""

import contextlib
import hashlib
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import Any

import platformdirs

from firstblow.compiler.machine import MachineCode, processor
from firstblow.engine.rule import RULES

_PACKAGE = Path(__file__).parents[1]
_DECLARATIONS = ("engine/specs.py", "engine/state.py", "engine/enums.py", "model/dice.py")
_DIGEST = hashlib.sha256().digest_size


class Program:
    """Some rules as entry points, compiled when one is first called for."""

    def __init__(self, *entry_points: Callable[[Any], None], rehearsal: str) -> None:
        """`rehearsal` is a MODULE:FUNCTION that gives the entry points some usual work."""
        self._entry_points, self._rehearsal = entry_points, rehearsal
        self._code: MachineCode | None = None
        self._loading = threading.Lock()

    @cached_property
    def _file(self) -> Path:
        """Named for all that the code depends on, so that a stale file is never found."""
        sources = {Path(function.__code__.co_filename) for function in (*RULES, *self._entry_points)}
        sources |= {*Path(__file__).parent.rglob("*.py"), *(_PACKAGE / name for name in _DECLARATIONS)}
        digest = hashlib.sha256(repr((processor(), sys.platform, metadata.version("numba"))).encode())
        for source in sorted(sources):
            digest.update(source.read_bytes())
        folder = os.environ.get("FIRSTBLOW_CACHE") or platformdirs.user_cache_dir(
            "firstblow", appauthor=False
        )
        return Path(folder) / f"rules-{digest.hexdigest()[:24]}.bin"

    def _stored(self) -> bytes | None:
        """None if the file is missing or damaged."""
        try:
            stored = self._file.read_bytes()
        except OSError:
            return None
        return stored[_DIGEST:] if hashlib.sha256(stored[_DIGEST:]).digest() == stored[:_DIGEST] else None

    def _compile_once(self) -> bytes:
        """Of two first runs at once, one compiles and the other waits for it."""
        from filelock import FileLock

        with contextlib.ExitStack() as held:
            with contextlib.suppress(OSError):  # with nowhere to keep it, every run compiles
                self._file.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(self._file.with_suffix(".lock")))
            code = self._stored()
            if code is None:
                code = self._compile()
                with contextlib.suppress(OSError):
                    self._file.write_bytes(hashlib.sha256(code).digest() + code)
            return code

    def _compile(self) -> bytes:
        names = [f"{entry.__module__}:{entry.__name__}" for entry in self._entry_points]
        # -P: a file in the user's working folder must not be taken for a module.
        command = [sys.executable, "-P", "-m", "firstblow.compiler.translating", self._rehearsal, *names]
        settings = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
        settings |= {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        done = subprocess.run(command, env=settings, capture_output=True, check=False)
        if done.returncode:
            raise RuntimeError(f"The rules did not compile:\n{done.stderr.decode(errors='replace')}")
        return done.stdout

    def is_compiled(self) -> bool:
        return self._code is not None or self._stored() is not None

    def load(self, entry: Callable[[Any], None], on_compiling: Callable[[], None]) -> Callable[[int], None]:
        """`entry`, compiled. `on_compiling` is told if that means a wait."""
        with self._loading:
            if self._code is None:
                code = self._stored()
                if code is None:
                    on_compiling()
                    code = self._compile_once()
                self._code = MachineCode(code)
            return self._code.entry(entry)
