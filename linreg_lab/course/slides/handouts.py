"""Decks as PDF, a page a slide, with each explorer's still."""

from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Error

from ..chromium import chromium
from ..files import CourseError, write_whole
from .page import SIGNATURE


def print_handouts(decks: Sequence[Path]) -> None:
    try:
        with chromium() as browser:
            for deck in decks:
                page = browser.new_page(viewport={"width": 1280, "height": 720})
                page.goto(deck.resolve().as_uri())
                page.wait_for_selector(".reveal.ready")
                pdf = page.pdf(prefer_css_page_size=True, print_background=True, tagged=True)
                page.close()
                # A PDF comment, by which the next build knows that it may replace this file.
                write_whole(deck.with_suffix(".pdf"), pdf + f"\n%{SIGNATURE}\n".encode())
    except Error as error:
        cause = error.message.splitlines()[0]
        raise CourseError(
            f"The decks are made, but Chromium could not print them: {cause}\n"
            "Set CHROMIUM to another Chromium or Chrome, or print a deck from your browser."
        ) from None
