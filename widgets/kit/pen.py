"""Catalog sentences as HTML."""

from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup, escape

from gin_core.message import GinError, Message
from gin_core.text import Key, say, word
from gin_widgets.kit.markup import concat, rich, tag

Sentence = Key | Message | GinError


@dataclass(frozen=True)
class Pen:
    """Writes in one language, about one `rival`. A paragraph with no sentences is left out."""

    lang: str
    rival: Message | str | None = None

    def plain(self, text: Sentence) -> str:
        if isinstance(text, str):
            return say(text, self.lang, rival=self.rival)
        return word(text, self.lang, rival=self.rival)

    def __call__(self, text: Sentence) -> Markup:
        return rich(self.plain(text))

    def joined(self, texts: Iterable[Sentence]) -> Markup:
        return escape("" if self.lang == "zh" else " ").join(map(self, texts))

    def lead(self, text: Sentence) -> Markup:
        return self._paragraph("gin-lead", text)

    def body(self, *texts: Sentence) -> Markup:
        return self._paragraph(None, *texts)

    def note(self, *texts: Sentence) -> Markup:
        return self._paragraph("gin-muted", *texts)

    def aside(self, *texts: Sentence) -> Markup:
        return self._paragraph("gin-remark", *texts)

    def paragraphs(self, texts: Iterable[Sentence], classes: str | None = None) -> Markup:
        """Return a paragraph for each sentence."""
        return concat(self._paragraph(classes, text) for text in texts)

    def section(self, title: Sentence, *content: str) -> Markup:
        return tag("section", tag("h3", self(title), class_="gin-heading"), *content, class_="gin-part")

    def folded(self, title: Sentence, *content: str) -> Markup:
        return tag("details", tag("summary", self(title)), *content)

    def _paragraph(self, classes: str | None, *texts: Sentence) -> Markup:
        return tag("p", self.joined(texts), class_=classes) if texts else Markup()
