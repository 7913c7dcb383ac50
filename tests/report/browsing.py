"""The page in a real Chromium: that of `CHROMIUM`, else the one on PATH, else Playwright's own."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=next(filter(None, map(shutil.which, names)), None)
            )
        except Error as error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"Chromium did not start; install it, or name it in CHROMIUM: {error}")
        with browser:
            yield browser


@contextmanager
def visiting(browser, path, address="", **options):
    """Fails afterwards if the page logged, threw, opened an alert or asked for anything but itself."""
    faults = []
    with browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options) as context:
        page = context.new_page()
        # Chromium gives a verbose hint when Playwright measures a row that is filtered out.
        page.on("console", lambda message: message.type == "verbose" or faults.append(message))
        for event in ("pageerror", "dialog"):
            page.on(event, lambda fault: faults.append(fault))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request))
        page.goto(path.as_uri() + address)
        yield page
    assert faults == [], faults


def titles(page):
    return page.locator("#timelines .case:visible .name a").all_text_contents()


def search(page, text):
    page.get_by_role("textbox", name="Search").fill(text)
    expect(page.locator("#answers[aria-busy=true]")).to_have_count(0)
    return titles(page)


def copied(page, name):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button = page.get_by_role("button", name=name)
    button.click()
    expect(button).to_have_text("Copied")
    return page.evaluate("() => navigator.clipboard.readText()")
