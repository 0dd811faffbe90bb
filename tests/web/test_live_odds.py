"""Odds that follow the fight, from another process."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers.playing import say
from helpers.scenes import man, scene
from helpers.serving import Server, start_fight, work_for_ever
from playwright.sync_api import expect

from firstblow.errors import InputError
from firstblow.web.worker import Worker


def test_the_odds_follow_the_fight(tabs, tmp_path):
    with Server(tmp_path, live_odds=True) as server:
        page = tabs(start_fight(server, scene(man("Red", hp=30), man("Blue", hp=30)), "simple"))
        say(page, "", "blue=1")
        wins = page.locator(".odds:not(.stale) .wins")
        wins.wait_for(timeout=200_000)  # it may have to compile first
        expect(wins).to_contain_text(re.compile(r"Blues (0|<1|1)%"))
        say(page, "blue=300", "red=1")
        expect(wins).to_contain_text(re.compile(r"Reds (0|<1|1)%"))
        expect(page.locator(".odds")).to_contain_text(re.compile(r"Chance to fall: Red\s(100|>?99)%"))


def test_a_job_reports_its_progress_can_be_cancelled_and_leaves_the_worker_free():
    async def run():
        worker = Worker()
        job = asyncio.create_task(worker.run(work_for_ever, on_progress=lambda done: done and job.cancel()))
        with pytest.raises(asyncio.CancelledError):
            await job
        with pytest.raises(InputError, match="out of range"):
            await worker.run(repr, fights=0)
        return await worker.run(repr, seed=7)

    with ThreadPoolExecutor() as apart:  # Playwright keeps a loop running in this thread
        assert "seed=7" in apart.submit(asyncio.run, run()).result()
