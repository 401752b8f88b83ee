"""The players' guide: its twins agree, its names are the app's, and its page needs nothing else."""

import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import unquote

import pytest
from test_catalog import MESSAGES

from gin_core.app.guide import guide_page
from gin_core.app.session import SHARE_PAGE
from gin_core.text import LANGUAGES, say
from gin_widgets.kit.guide_link import GuideLink

FOLDER = Path(__file__).parents[1] / "docs" / "guide"
TEXTS = {lang: (FOLDER / f"{lang}.md").read_text(encoding="utf-8") for lang in LANGUAGES}


def test_the_twins_have_the_same_sections_steps_rows_and_pictures():
    zh, en = (re.findall(r'(?m)^(#+ |\d\. |\||<img src="images/\w+)', TEXTS[lang]) for lang in ("zh", "en"))

    assert zh == en and zh.count("## ") == 8


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_name_in_bold_is_one_that_the_app_shows(lang):
    shown = {message[lang].replace("{rival}", say("table.lin", lang)) for message in MESSAGES.values()}
    named = set(re.findall(r"\*\*(.+?)\*\*", TEXTS[lang]))

    assert len(named) > 50 and not named - shown


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_holds_every_picture_and_refers_to_nothing_outside_itself(lang):
    page = guide_page(lang)
    addresses = re.findall(r'(?:src|href)="([^"]*)"', page)
    pictures = {b64decode(each.partition(",")[2]) for each in addresses if each.startswith("data:image/png")}
    anchors = {f"#{name}" for name in re.findall(r' id="([^"]+)"', page)}

    assert pictures and pictures == {path.read_bytes() for path in FOLDER.glob(f"images/*-{lang}.png")}
    assert {unquote(each) for each in addresses if not each.startswith("data:")} <= anchors
    assert not re.search(r"url\(|@import|<script|\*\*", page)


def test_the_link_follows_the_language(context, monkeypatch):
    monkeypatch.setenv(SHARE_PAGE, "/share")
    link = GuideLink(context)

    for lang in LANGUAGES:
        context.set_language(lang)
        assert (link.description, link.address, link.html) == (say("shell.guide", lang), f"/guide/{lang}", "")


def test_without_our_server_the_link_carries_the_page(context, monkeypatch):
    monkeypatch.delenv(SHARE_PAGE, raising=False)
    link = GuideLink(context)

    for lang in LANGUAGES:
        context.set_language(lang)
        assert link.html == guide_page(lang)
