"""A form whose fields are the keys of a file, so that the file's reader checks it and names the field."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from nicegui import ui

from firstblow.errors import InputError
from firstblow.model.base import Written
from firstblow.web.frame import sentence

_LOOK = "outlined dense hide-bottom-space no-error-icon stack-label"


def _blank(value: object) -> bool:
    return value is None or value == "" or value == []


def as_names(typed: str) -> list[str]:
    return [name.strip() for name in typed.split(",") if name.strip()]


def as_typed(written: Written) -> dict[str, Any]:
    """The keys that were given, even where they say only what is usual."""
    return written.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


class Form:
    """Keys of `start` that have no field pass through. With `tight`, messages go below and not in a field."""

    def __init__(
        self,
        start: Mapping[str, Any] | None = None,
        on_change: Callable[[], object] = lambda: None,
        tight: bool = False,
    ) -> None:
        self.start, self.on_change, self.tight = dict(start or {}), on_change, tight
        self.fields: dict[str, ui.input | ui.select | ui.checkbox] = {}
        self._parsers: dict[str, Callable[[str], object]] = {}
        self._message: ui.label | None = None

    def _add(self, key: str, field: ui.input | ui.select | ui.checkbox) -> None:
        self.fields[key] = field
        field.on_value_change(lambda: self.on_change())

    def text(
        self,
        key: str,
        label: str,
        hint: str = "",
        *,
        offers: Iterable[str] = (),
        parse: Callable[[str], object] = str,
        shown: str | None = None,
    ) -> ui.input:
        if shown is None:
            value = self.start.get(key, "")
            shown = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        field = ui.input(label, value=shown, placeholder=hint, autocomplete=[*offers]).props(_LOOK)
        self._parsers[key] = parse
        self._add(key, field)
        return field

    def number(self, key: str, label: str, hint: str = "") -> ui.input:
        """One that is never negative, for a phone's keypad has no minus."""
        return self.text(key, label, hint).props("inputmode=numeric").classes("narrow")

    def choice(self, key: str, label: str, options: Mapping[Any, str], *, several: bool = False) -> ui.select:
        """By default the first, or if `several` none."""
        value = self.start.get(key, None if several else next(iter(options)))
        field = ui.select(dict(options), label=label, value=value, multiple=several)
        self._add(key, field.props(f"{_LOOK} options-dense behavior=menu"))
        return field

    def tick(self, key: str, label: str, usual: bool = False) -> ui.checkbox:
        field = ui.checkbox(label, value=bool(self.start.get(key, usual))).props("dense")
        self._add(key, field)
        return field

    def message(self) -> ui.label:
        """The place for a mistake that belongs to no field."""
        self._message = ui.label().classes("mistake").props("role=alert")
        return self._message

    def table(self) -> dict[str, Any]:
        """What is filled in."""
        table = dict(self.start)
        for key, field in self.fields.items():
            value = field.value
            if key in self._parsers and (value := str(value or "").strip()):
                try:
                    value = self._parsers[key](value)
                except InputError as error:
                    raise InputError(error.cause, error.fix, key=key) from None
            table[key] = value
        return {key: value for key, value in table.items() if key not in self.fields or not _blank(value)}

    def blame(self, error: InputError | None) -> None:
        """Shows the mistake, or with None clears the last."""
        assert self._message is not None
        self._message.text = sentence(error) if error else ""
        for key, field in self.fields.items():
            if isinstance(field, ui.checkbox):
                continue
            if error and error.key == key:
                said = sentence(InputError(error.cause, error.fix))
                field.error, self._message.text = ("", said) if self.tight else (said, "")
            else:
                field.error = None

    def attempt(self, use: Callable[[dict[str, Any]], object]) -> bool:
        """Gives the table to `use`, and returns whether it took it."""
        try:
            use(self.table())
        except InputError as error:
            self.blame(error)
            return False
        self.blame(None)
        return True
