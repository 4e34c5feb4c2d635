"""The title of a text that comes without one."""

import re

from lexema.corpus.articles import ARTICLE, DIVISION, LONGEST_HEADING

_ACT_NAME = re.compile(
    r"\b(?:lei|decreto|c[óo]digo|constitui[çc][ãa]o|estatuto|regulamento|regime|regimento|portaria"
    r"|resolu[çc][ãa]o|medida|emenda|consolida[çc][ãa]o|conven[çc][ãa]o|tratado|legge|codice|act"
    r"|code|loi|ley)\b",
    re.IGNORECASE,
)


def first_line_title(text: str) -> str:
    first, _, rest = text.partition("\n")
    first = first.strip()
    if not rest or len(first) > LONGEST_HEADING or ARTICLE.match(first) or DIVISION.match(first):
        return ""
    if _ACT_NAME.match(first):
        return first
    is_rubric = ARTICLE.match(rest.lstrip()) and not _ACT_NAME.search(first)
    is_wrapped = rest[0].islower()
    return "" if is_rubric or is_wrapped or first[-1] in ".;:," else first
