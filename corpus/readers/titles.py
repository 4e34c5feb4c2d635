"""The title of a text that comes without one."""

import re

from lexema.corpus.legal.patterns import ARTICLE, DIVISION, LONGEST_HEADING

_ACT_NAME = re.compile(
    r"\b(?:lei|decreto|c[óo]digo|constitui[çc][ãa]o|estatuto|regulamento|regime|regimento|portaria"
    r"|resolu[çc][ãa]o|medida|emenda|consolida[çc][ãa]o|conven[çc][ãa]o|tratado|legge|codice|act"
    r"|code|loi|ley)\b",
    re.IGNORECASE,
)
_ACT_HEADING = re.compile(
    r"^(?=[A-Z])(?i:(?:projec?to de |proposta de )?(?:lei|decreto|portaria|resolu[çc][ãa]o|despacho"
    r"|medida provis[óo]ria|emenda|instru[çc][ãa]o|regulamento|legge)\b[^\n\d,.:;]{0,50}?"
    r"(?:\bn[.º°o ]+[\d,]|\d)[^\n]{0,90}$(?:\nde \d[^\n]{0,30}$)?)",
    re.MULTILINE,
)
_SHORT_NAME = re.compile(
    r"(?:\n[^\n]{1,40}){0,2}?\n((?:C[óo]digo|Codice|Estatuto) [^\n\d,.:;]{3,60})\.?$", re.MULTILINE
)
_HEADING_REACH = 600
_OTHER_HEADING = re.compile(r"(?i)art|parecer|ac[óo]rd[ãa]o|senten[çc]a|nota|c[óo]digo|constitui")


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


def act_heading(text: str) -> str:
    """A line like "Lei n.º 8/2022" at the top of a text, where a letterhead may precede it."""
    match = _ACT_HEADING.search(text, 0, 2 * _HEADING_REACH)
    if not match or match.start() > _HEADING_REACH:
        return ""
    above = text[: match.start()].splitlines()
    # Below a sentence, or the name of an opinion, the act is only cited.
    if any(line.endswith((".", ":")) or _OTHER_HEADING.match(line) for line in above):
        return ""
    heading = match[0].replace("\n", ", ").rstrip(". ")
    name = _SHORT_NAME.match(text, match.end())
    return f"{heading} - {name[1]}" if name and " - " not in heading else heading
