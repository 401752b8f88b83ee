"""The players' guide as one web page that holds its own pictures, so that it needs no network or server."""

import re
from base64 import b64encode
from functools import cache
from importlib.resources import files
from pathlib import Path

import mistune
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from mistune.toc import add_toc_hook

from gin_core.text import LANGUAGES, say

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent / "server" / "page"), autoescape=True)


def guide_page(lang: str, *, served: bool = False, table: str = "") -> str:
    """Return the page. One that is `served` links to its twins, and to the `table` if that is given."""
    twins = [each for each in LANGUAGES if served and each != lang]
    template = _TEMPLATES.get_template("guide.html.j2")
    return template.render(lang=lang, body=_body(lang), twins=twins, table=table, say=say)


@cache
def _body(lang: str) -> Markup:
    markdown = mistune.create_markdown(escape=False, plugins=["table"])
    add_toc_hook(markdown, heading_id=lambda heading, _: _anchor(heading["text"]))
    source = files("gin_guide").joinpath(f"{lang}.md").read_text(encoding="utf-8")
    # The rest of the manual is not served, so a link to it is left as its words, which name the file.
    html = re.sub(r'<a href="\.\./[^"]*">(.*?)</a>', r"\1", str(markdown(source)))
    return Markup(re.sub(r'(?<=src=")[^"]+', lambda path: _inlined(path[0]), html))


def _anchor(heading: str) -> str:
    """Return the anchor that GitHub gives a heading, so that a link works there too."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _inlined(picture: str) -> str:
    return f"data:image/png;base64,{b64encode(files('gin_guide').joinpath(picture).read_bytes()).decode()}"
