"""Keeps what is typed and not yet saved, against a click that leaves and a phone that sleeps."""

import copy
import json

from nicegui import Client, ui

_LONGEST_SLEEP = 24 * 3600  # seconds


def outlast_sleep(client: Client) -> None:
    """NiceGUI forgets a page soon after its socket drops. The wait is a route's, so it gets its own."""
    client.page = copy.copy(client.page)
    client.page.reconnect_timeout = _LONGEST_SLEEP


def mark_unsaved(form: ui.element) -> None:
    """While `form` is on the page, the browser asks before leaving it."""
    outlast_sleep(form.client)
    form.client.run_javascript(f"unsavedForms.add({form.id})")


def mark_saved(then_open: str | None = None, form: ui.element | None = None) -> None:
    """That form, or by default all of the page's."""
    leave = f"; location.assign({json.dumps(then_open)})" if then_open else ""
    client = form.client if form else ui.context.client
    client.run_javascript(f"unsavedForms.{f'delete({form.id})' if form else 'clear()'}{leave}")
