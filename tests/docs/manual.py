"""The manual's pages, as the Markdown parser sees them."""

import re
from pathlib import Path

from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [README, *DOCS]


def select(page, selector):
    html = MarkdownIt().enable("table").render(page.read_text("utf-8"))
    return LexborHTMLParser(html).css(selector)


def examples(page):
    """Each Python block and each `lexema` line, in order, as (language, text)."""
    for block in select(page, "pre > code"):
        if block.attributes.get("class") == "language-python":
            yield "python", block.text()
        else:
            lines = map(str.strip, block.text().splitlines())
            yield from (("sh", line) for line in lines if re.search(r"(^|[|(] ?)lexema ", line))


def calls(page):
    """The `lexema` commands in the page's blocks, sentences and tables."""
    lines = [text for language, text in examples(page) if language == "sh"]
    spans = [span.text() for span in select(page, ":not(pre) > code")]
    return [
        *(line[line.index("lexema ") :] for line in lines),
        *(span for span in spans if span.startswith("lexema ")),
    ]


def column(page, heading):
    """The code in the columns that have this heading."""
    for table in select(page, "table"):
        headings = [cell.text() for cell in table.css("th")]
        if heading in headings:
            spans = table.css(f"td:nth-child({headings.index(heading) + 1}) code")
            yield from (span.text() for span in spans)
