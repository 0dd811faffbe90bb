"""Results go to standard output; warnings, progress and errors to standard error."""

import json
import sys
from pathlib import Path

from rich.console import Console, RenderableType

from firstblow.errors import InputError, printable
from firstblow.files import write_whole


def console(*, stderr: bool = False) -> Console:
    """Users' text is never taken for markup."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def show(renderable: RenderableType) -> None:
    console().print(renderable)


def show_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def warn(text: str) -> None:
    print(f"Note: {printable(text)}", file=sys.stderr)


def save(path: Path, content: str | bytes) -> None:
    try:
        write_whole(path, content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(
            f"it cannot be written ({error.strerror})", "Check the folder and its free space.", (str(path),)
        ) from None
    print(f"Wrote {printable(str(path))}", file=sys.stderr)
