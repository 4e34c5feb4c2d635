"""Splits an act into its articles."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from lexema.corpus.documents import Document, Passage
from lexema.corpus.normaliser import fold
from lexema.corpus.quotations import closes_ahead, is_quoting_after

ARTICLE = re.compile(
    r"\s*(?P<label>(?:Art(?:igo|icolo|icle|ículo)?|ART(?:IGO|ICOLO|ICLE|ÍCULO)?)\s*+\.?\s*+"
    r"(?P<number>\d{1,3}(?:\.\d{3})+|\d{1,5}|(?<=\s)(?:[IVXL]+|[úÚuU](?:nico|NICO))\b)"
    r"(?:\s?\.?\s?[º°]|o\b|er\b)?+)"
    r"(?P<suffix>\.?[-‑–][A-Z]{1,2}\b"
    r"|[-\s](?:bis|ter|quater|(?:quinqu|sex|sept|oct|nov|dec)ies)\b)?+"
    # "Art. 5º da Lei..." at the start of a line is a citation.
    r"(?![\dº°,]|\.\d|\s+(?:d[aoe]s?|dest[ae]|e|a|ou|of|del|della)\b)"
)
DIVISION = re.compile(
    r"\s*(?:(?:parte|livro|t[ií]tulo|cap[ií]tulo|(?:sub)?sec?[çc][ãa]o|divis[ãa]o|libro|titolo|capo"
    r"|sezione|part|book|title|chapter|section|livre|titre|chapitre|secci[óo]n)\s+"
    r"(?:[IVXLC]+|\d+|[úu]nic[oa]|geral|especial|primeir[oa]|segund[oa])\b)",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(?:[IVXL]+|Pena|PENA)\s*[-–—:.)]|Par[áa]grafo\b|[A-Z]\)|Vide\b|Revogad")
_NEW_WORDING = re.compile(r"\((?:NR|AC)\)$")  # ends the text that an amendment gives
LONGEST_HEADING = 200
MOST_HEADING_LINES = 12


@dataclass(frozen=True)
class _Article:
    line: int
    number: str
    label: str
    is_bare: bool  # nothing follows the label, so the next line is the epigraph


def split_passages(document: Document) -> list[Passage]:
    lines = document.text.split("\n")
    articles = list(_find_articles(lines))
    if len(articles) <= 1:
        return [_whole(document, lines, articles)]

    floors = [_title_lines(document, lines), *(_body_start(lines, each) for each in articles[:-1])]
    tops = [_heading_top(lines, a.line, floor) for a, floor in zip(articles, floors, strict=True)]
    passages = []
    if preamble := "\n".join(lines[: tops[0]]).strip():
        borrowed = len(document.title) if preamble.startswith(document.title) else 0
        passages.append(Passage(f"{document.id}#preamble", document.title, preamble, borrowed))
    seen: Counter[str] = Counter()
    for article, top, end in zip(articles, tops, [*tops[1:], len(lines)], strict=True):
        seen[article.number] += 1
        repeat = f"_{seen[article.number]}" if seen[article.number] > 1 else ""
        title = ", ".join(filter(None, [document.title, article.label]))
        if subject := _subject(lines, article, top):
            title += f" - {subject}"
        passages.append(
            Passage(
                f"{document.id}#art-{article.number}{repeat}",
                title,
                "\n".join(lines[top:end]).strip(),
                borrowed=len(title),
                heading=_heading_size(lines, article, top),
            )
        )
    return passages


def _whole(document: Document, lines: list[str], articles: list[_Article]) -> Passage:
    title, act = document.title, str(document.fields.get("act") or "")
    borrowed = len(act) if title.startswith(act) else 0
    if _title_lines(document, lines):
        borrowed = len(title)
    heading = 0
    if articles and _heading_top(lines, articles[0].line, 0) == 0:
        heading = _heading_size(lines, articles[0], 0)
    return Passage(document.id, title, document.text, borrowed, heading)


def _find_articles(lines: list[str]) -> Iterator[_Article]:
    previous, in_quotation = "0", False
    for index, line in enumerate(lines):
        if match := ARTICLE.match(line):
            base = fold(match["number"]).replace(".", "")
            follows = base.isdigit() and previous.isdigit() and int(base) == int(previous) + 1
            # Articles quoted by an amending article stay in it. Closing quotes are often
            # missing, so the act's own next number also ends a quotation.
            if not in_quotation or (follows and not closes_ahead(lines, index)):
                yield _read_article(index, match, base, base == previous)
                previous, in_quotation = base, False
        in_quotation = is_quoting_after(line, in_quotation)


def _read_article(line: int, match: re.Match[str], base: str, repeats_number: bool) -> _Article:
    suffix = re.sub("[‑–]", "-", _spaced(match["suffix"] or ""))
    label, rest = _spaced(match["label"]), _spaced(match.string[match.end() :][:LONGEST_HEADING])
    # In "Art. 7-O prazo corre", the letter opens the sentence.
    if suffix[-2:] in ("-A", "-O", "-E") and not repeats_number and re.match(r" [a-zà-ú]", rest):
        suffix = ""
    number = f"{base}-{suffix.strip('.- ').lower()}" if suffix else base
    return _Article(line, number, label + suffix, not rest.strip(" .-–"))


def _spaced(text: str) -> str:
    """Text with one plain space for any tabs and no-break spaces, which word processors leave."""
    return re.sub(r"\s+", " ", text)


def _title_lines(document: Document, lines: list[str]) -> int:
    return int(bool(document.title) and lines[0].split() == document.title.split())


def _body_start(lines: list[str], article: _Article) -> int:
    """The first line that cannot be the article's own label or epigraph."""
    line = article.line + 1
    while article.is_bare and line < len(lines) - 1 and not lines[line].strip():
        line += 1
    if not article.is_bare or line == len(lines):
        return line
    return line if ARTICLE.match(lines[line]) or DIVISION.match(lines[line]) else line + 1


def is_heading(line: str) -> bool:
    line = line.strip()
    if len(line) > LONGEST_HEADING or not line[:1].isupper() or _ITEM.match(line):
        return False
    if _NEW_WORDING.search(line):
        return False
    return line[-1] not in '.;:,?!…"”»' or bool(DIVISION.match(line))


def _heading_top(lines: list[str], line: int, floor: int) -> int:
    """The first line of the headings above an article: its divisions, else only its rubric."""
    top, rubric_taken = line, False
    for index in range(line - 1, max(floor, line - 2 * MOST_HEADING_LINES) - 1, -1):
        if not lines[index].strip():
            continue
        if not is_heading(lines[index]):
            break
        if DIVISION.match(lines[index]) or not rubric_taken:
            top, rubric_taken = index, True
    return top


def _subject(lines: list[str], article: _Article, top: int) -> str:
    """The epigraph below a bare label, or the rubric above the label."""
    if article.is_bare:
        end = _body_start(lines, article)
        epigraph = lines[end - 1].strip().strip("()") if end > article.line + 1 else ""
        return epigraph if is_heading(epigraph) else ""
    above = [line.strip() for line in lines[top : article.line] if line.strip()]
    # The line after "CAPÍTULO II" names the chapter, not the article.
    names_division = len(above) > 1 and DIVISION.fullmatch(above[-2])
    if not above or names_division or above[-1].isupper() or DIVISION.match(above[-1]):
        return ""
    return above[-1]


def _heading_size(lines: list[str], article: _Article, top: int) -> int:
    end = _body_start(lines, article)
    has_epigraph = article.is_bare and is_heading(lines[end - 1])
    return len("\n".join(lines[top : end if has_epigraph else article.line]).strip())
