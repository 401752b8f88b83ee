"""Text stays text in HTML, whoever wrote it and wherever it is sent."""

from html.parser import HTMLParser

import pytest
from markupsafe import Markup

from gin_core.message import Message
from gin_widgets.kit import ui
from gin_widgets.kit.listing import Listing
from gin_widgets.kit.markup import rich, table_html, tag
from gin_widgets.kit.pen import Pen
from gin_widgets.panels.advice import Slip
from gin_widgets.table.card_table import CardTable
from gin_widgets.table.scene import Scene

HOSTILE = ["<img src=x onerror=f()>", '" onclick="f()', "'><script>", "&lt;i&gt; &amp;", "{0} {rival} %s"]


class Parsed(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(str(html))
        self.close()

    def handle_starttag(self, name, attributes):
        self.elements.append((name, dict(attributes)))

    def handle_data(self, text):
        self.text += text


def test_an_element_can_be_read_by_eye():
    html = tag("p", "1 < 2", tag("br"), tag("b", "!"), class_="a b", aria_label="x", hidden=True, title=None)

    assert html == '<p class="a b" aria-label="x" hidden>1 &lt; 2<br><b>!</b></p>'


def test_a_sentence_gets_its_cards_coloured_and_its_lines_broken():
    assert rich("<10♦>\nA♠") == '&lt;<b class="gin-name is-d">10♦</b>&gt;<br><b class="gin-name is-s">A♠</b>'


@pytest.mark.parametrize("text", HOSTILE)
def test_text_is_kept_exactly_in_content_and_in_attributes(text):
    parsed = Parsed(tag("p", text, title=text) + text)

    assert (parsed.elements, parsed.text) == ([("p", {"title": text})], text * 2)
    assert Parsed(table_html([text], [[text]])).text == text * 2


def test_markup_cannot_break_out_of_an_attribute_or_come_in_as_a_fact():
    html = Markup('<i class="x">')

    assert Parsed(tag("p", title=html)).elements == [("p", {"title": str(html)})]
    assert Parsed(Pen("en")(Message("table.name", name=html))).elements == []


def shown_by_each_sink(context, html):
    later, slip = ui.Html(context), Slip(context)
    listing = Listing(context, lambda: html)
    listing.show()
    later.show(lambda: html)
    slip.show(lambda _lang: html)
    context.page.notify(html, "info")
    context.page.ask(html, [], [])
    return [
        ui.Html(context, lambda: html).value,
        later.value,
        listing.html,
        slip.state["html"],
        context.page.notice["html"],
        context.page.question["html"],
    ]


@pytest.mark.parametrize("text", HOSTILE)
def test_a_plain_string_that_reaches_a_sink_is_shown_as_text(context, text):
    for html in shown_by_each_sink(context, text):
        assert (Parsed(html).elements, Parsed(html).text) == ([], text)


def test_markup_passes_every_sink_unchanged(context):
    assert set(shown_by_each_sink(context, tag("b", "&"))) == {"<b>&amp;</b>"}


@pytest.mark.parametrize("text", HOSTILE)
def test_the_table_shows_a_name_as_text(context, text):
    table, name = CardTable(context), Message("table.name", name=text)

    table.show(Scene(score=name, caption=name, prompt=lambda: text, badges=[name]))

    for html in (*(table.state[part] for part in ("score", "caption", "prompt")), *table.state["badges"]):
        assert (Parsed(html).elements, Parsed(html).text) == ([], text)


@pytest.mark.parametrize("key", HOSTILE)
def test_a_listed_button_answers_to_any_key(context, key):
    pressed = []
    listing = Listing(context, lambda: tag("button", data_key=key), pressed.append)
    listing.show()

    for each in (key, "another"):
        listing.receive({"key": each})

    assert pressed == [key]


@pytest.mark.parametrize("text", HOSTILE)
def test_a_listed_buttons_label_is_text(context, text):
    parsed = Parsed(Listing(context, Markup).button(text, text, print, "gin-small"))

    assert parsed.elements == [("button", {"type": "button", "class": "gin-small", "data-key": text})]
    assert parsed.text == text
