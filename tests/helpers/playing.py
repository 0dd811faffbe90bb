"""Plays a fight on the referee's page, by keyboard alone."""

from playwright.sync_api import expect


def settled(page):
    page.wait_for_function("document.querySelector('.board[aria-busy=false]') !== null", polling=5)


def say(page, *lines):
    """Types each line and Enter, wherever the focus is."""
    for line in lines:
        page.keyboard.type(line)
        page.keyboard.press("Enter")
        settled(page)


def asks(page):
    return page.get_attribute(".board", "data-asks")


def title(page):
    return page.locator(".question h2")


def row(page, name):
    return page.locator(".combatant").filter(has=page.get_by_text(name, exact=True))


def play_until(page, kind, roll=lambda title: "r"):
    """`roll` says what to type when the page asks for one."""
    for _ in range(400):
        asked, text = page.evaluate(
            "[document.querySelector('.board').dataset.asks, document.querySelector('.prompt h2').innerText]"
        )
        if asked in (kind, "over"):
            break
        say(page, roll(text) if asked == "roll" else "")
    expect(page.locator(".board")).to_have_attribute("data-asks", kind)


def play_to_the_end(page, roll=lambda title: "r"):
    play_until(page, "over", roll)
