"""A menu of the procedures, each with its summary."""

from collections.abc import Sequence
from pathlib import Path

from nicegui import ui

from firstblow.errors import InputError
from firstblow.reading.procedures import built_in_names, load_procedure, own_files
from firstblow.web.wording import sentence

_OPTION = """
<q-item v-bind="props.itemProps" :aria-label="props.opt.label" :aria-description="props.opt.summary">
  <q-item-section style="overflow-wrap: anywhere">
    <q-item-label class="text-weight-medium">{{ props.opt.label }}</q-item-label>
    <q-item-label :class="props.opt.disable ? 'mistake' : 'faint'">{{ props.opt.summary }}</q-item-label>
  </q-item-section>
  <q-item-section v-if="props.selected" side><q-icon name="check" /></q-item-section>
</q-item>
"""


class ProcedurePicker(ui.select):
    """The user's own come first. One that cannot be read says why, and cannot be picked."""

    def __init__(
        self, label: str, value: str | Sequence[str], *, several: bool = False, folder: Path | None = None
    ) -> None:
        chosen = [value] if isinstance(value, str) else [*value]
        self.summaries: dict[str, str] = {}
        self.faults: dict[str, str] = {}  # why each that is broken is so
        for name in dict.fromkeys((*own_files(folder), *built_in_names(), *chosen)):
            try:
                self.summaries[name] = load_procedure(name, folder).summary
            except InputError as error:
                self.summaries[name] = self.faults[name] = sentence(error)
        start = [name for name in chosen if name not in self.faults] if several else chosen[0]
        super().__init__([*self.summaries], label=label, value=start, multiple=several)
        self.props("outlined dense hide-bottom-space no-error-icon stack-label behavior=menu")
        self.props["popup-content-style"] = "width: min(460px, 100vw - 64px); max-height: min(60vh, 520px)"
        self.props["use-chips"] = several
        self.add_slot("option", _OPTION)

    def _update_options(self) -> None:
        super()._update_options()
        self.props["options"] = [
            {**option, "summary": self.summaries[option["label"]], "disable": option["label"] in self.faults}
            for option in self.props["options"]
        ]
