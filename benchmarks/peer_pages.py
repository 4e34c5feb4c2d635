"""The peer for reading web pages. As a program, it takes a zip of pages and a JSON Lines file.

It writes each page's text as records, cut at the lines that begin an article.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from selectolax.lexbor import LexborHTMLParser

from benchmarks.data import write_records

_BEFORE_ARTICLE = re.compile(r"\n(?=\s*Art\. ?\d)")


def read_pages(path: Path) -> Iterator[dict]:
    with ZipFile(path) as pages:
        for name in pages.namelist():
            page = LexborHTMLParser(pages.read(name), encoding=True)
            page.strip_tags(["script", "style"])
            for number, text in enumerate(_BEFORE_ARTICLE.split(page.text())):
                yield {"id": f"{name}#{number}", "title": "", "text": " ".join(text.split())}


if __name__ == "__main__":
    write_records(Path(sys.argv[2]), read_pages(Path(sys.argv[1])))
