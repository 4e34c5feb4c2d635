"""Splits an act into passages: its preamble, articles and annexes, and what is struck out."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from lexema.corpus.acts import titled
from lexema.corpus.documents import Document, Passage
from lexema.corpus.headings import ARTICLE, DIVISION, is_heading, without_notes
from lexema.corpus.outline import Unit, find_units
from lexema.corpus.parts import LONGEST_PASSAGE, cut_passage
from lexema.corpus.revocation import act_revocation, read_note
from lexema.corpus.struck import separate

MOST_HEADING_LINES = 24


def split_passages(document: Document) -> list[Passage]:
    document = titled(document)
    marked = dict(document.revocations)
    note = act_revocation(document)
    # Where a revoked act is struck out whole, that tells none of its wordings from another.
    if note is not None and 2 * sum(b - a for a, b in document.struck) > len(document.text):
        document = replace(document, struck=())
    if "" in marked:
        note = marked.pop("") or note or ""

    passages = []
    seen: Counter[str] = Counter()
    for passage in list(_Splitter(document).passages()):
        anchor = passage.id
        seen[anchor] += 1
        if seen[anchor] > 1:
            anchor += f"_{seen[anchor]}"
        passage.id = f"{document.id}#{anchor}" if anchor else document.id
        if (own_note := marked.get(anchor, note)) is not None:
            passage.revoked, passage.note = True, passage.note or own_note
        if len(passage.text) > LONGEST_PASSAGE:
            passages += list(cut_passage(passage, "-" if anchor else "#")) or [passage]
        else:
            passages.append(passage)
    return passages


class _Splitter:
    """Its passages have only their anchors as ids."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.lines = self.current = document.text.split("\n")
        self.struck: list[str] = []
        if document.struck:
            self.current, self.struck = separate(document.text, document.struck)
            self.lines = list(map(_for_outline, self.lines, self.current))
        title = document.title.split()
        self.title_lines = int(bool(title) and self.lines[0].split() == title)

    def passages(self) -> Iterator[Passage]:
        lines, title = self.lines, self.document.title
        units = find_units(lines)
        if sum(bool(unit.article) for unit in units) <= 1:
            yield from self._whole(units[0] if units else None)
            return

        floors = [self.title_lines, *(_body_start(lines, unit) for unit in units[:-1])]
        tops = [_heading_top(lines, unit, floor) for unit, floor in zip(units, floors, strict=True)]
        if self.struck:
            units, tops = self._without_struck_twins(units, tops)
        preamble = Passage("preamble", title, self._text(0, tops[0]), article="")
        preamble.borrowed = len(title) if preamble.text.startswith(title) else 0
        yield from self._with_struck(preamble, 0, tops[0])
        first = tops[0]  # where the current text that has no passage yet starts
        for index, (unit, top, end) in enumerate(
            zip(units, tops, [*tops[1:], len(lines)], strict=True)
        ):
            if not self.struck:
                yield self._passage(unit, top, end, lines)
            elif self._text(unit.line, end):
                passage = self._passage(unit, first, end, self.current)
                yield from self._with_struck(passage, top, end)
                first = end
            else:
                heir = units[index + 1] if index + 1 < len(units) else None
                passage = self._passage(unit, top, end, lines)
                # Unstruck headings pass to the new wording, or to the division's next article.
                is_division = any(map(DIVISION.match, self.current[first : unit.line]))
                if not (heir and (is_division or heir.anchor == unit.anchor)):
                    self.struck[top] = f"{self._text(first, end)}\n{self.struck[top]}".strip()
                    first = end
                yield from self._with_struck(replace(passage, text=""), top, end)

    def _text(self, first: int, end: int) -> str:
        if self.struck:
            pairs = zip(self.current[first:end], self.struck[first:end], strict=True)
            return "\n".join(kept for kept, struck in pairs if kept or not struck).strip()
        return "\n".join(self.lines[first:end]).strip()

    def _passage(self, unit: Unit, top: int, end: int, lines: list[str]) -> Passage:
        title = ", ".join(filter(None, [self.document.title, unit.annex, unit.article]))
        if unit.article and (subject := _subject(lines, unit, top)):
            title += f" - {subject}"
        text, heading = self._text(top, end), self._heading_size(unit, top, lines)
        return Passage(
            unit.anchor, title, text, len(title), heading, unit.article, unit.annex, unit.path
        )

    def _whole(self, unit: Unit | None) -> Iterator[Passage]:
        title, act = self.document.title, str(self.document.fields.get("act") or "")
        borrowed = len(title) if self.title_lines else len(act) if title.startswith(act) else 0
        text = self._text(0, len(self.lines)) if self.struck else self.document.text
        passage = Passage("", title, text, borrowed)
        if unit:
            passage.path = unit.path
            if _heading_top(self.lines, unit, 0) == 0:
                passage.heading = self._heading_size(unit, 0, self.current)
        if not any(self.struck):
            yield passage
            return
        for each in self._with_struck(passage, 0, len(self.lines)):
            each.article = unit.article if unit else None
            yield each if text else replace(each, id="")

    def _with_struck(self, passage: Passage, first: int, end: int) -> Iterator[Passage]:
        """A passage, if it has any text; then what is struck out in its lines."""
        if passage.text:
            yield passage
        if self.struck and (text := "\n".join(filter(None, self.struck[first:end]))):
            anchor = f"{passage.id}-revoked".lstrip("-")
            yield replace(
                passage,
                id=anchor,
                text=text,
                borrowed=len(passage.title),
                heading=0,
                revoked=True,
                note=read_note(text),
            )

    def _without_struck_twins(
        self, units: list[Unit], tops: list[int]
    ) -> tuple[list[Unit], list[int]]:
        """A struck opening between an article's new one and its paragraphs starts no article."""
        kept = [0]
        for index, end in enumerate([*tops[2:], len(self.lines)], 1):
            unit = units[index]
            is_twin = unit.anchor == units[kept[-1]].anchor and not self.current[unit.line]
            if not (is_twin and self._text(unit.line, end)):
                kept.append(index)
        return [units[each] for each in kept], [tops[each] for each in kept]

    def _heading_size(self, unit: Unit, top: int, lines: list[str]) -> int:
        end = _body_start(lines, unit)
        has_epigraph = unit.is_bare and is_heading(_epigraph(lines[end - 1]))
        if top == unit.line and unit.article and not has_epigraph:
            return 0
        return len(self._text(top, end if has_epigraph or not unit.article else unit.line))


def _for_outline(whole: str, current: str) -> str:
    """A line as it now reads, unless that hides a heading that was struck out."""
    hides_label = ARTICLE.match(whole) and not ARTICLE.match(current)
    return whole if hides_label or not current else current


def _body_start(lines: list[str], unit: Unit) -> int:
    """The first line that cannot be the article's own label or epigraph."""
    line = unit.line + 1
    while unit.is_bare and line < len(lines) - 1 and not lines[line].strip():
        line += 1
    if not unit.is_bare or line == len(lines):
        return line
    return line if ARTICLE.match(lines[line]) or DIVISION.match(lines[line]) else line + 1


def _heading_top(lines: list[str], unit: Unit, floor: int) -> int:
    """The first line of the headings above an article: its divisions, else only its rubric."""
    top, rubric_taken = unit.line, False
    if not unit.article:
        return top
    for index in range(unit.line - 1, max(floor, unit.line - MOST_HEADING_LINES) - 1, -1):
        if not without_notes(lines[index]).strip():
            continue
        if not is_heading(lines[index]):
            break
        if DIVISION.match(lines[index]) or not rubric_taken:
            top, rubric_taken = index, True
    return top


def _epigraph(line: str) -> str:
    line = without_notes(line).strip()
    return line.strip("(). ") if line.startswith("(") else line


def _subject(lines: list[str], unit: Unit, top: int) -> str:
    """The epigraph below a bare label, or the rubric above the label."""
    if unit.is_bare:
        end = _body_start(lines, unit)
        epigraph = _epigraph(lines[end - 1]) if end > unit.line + 1 else ""
        return epigraph if is_heading(epigraph) else ""
    if top == unit.line:
        return ""
    above = list(filter(None, (without_notes(line).strip() for line in lines[top : unit.line])))
    # The line after "CAPÍTULO II" names the chapter, not the article.
    names_division = len(above) > 1 and DIVISION.fullmatch(above[-2])
    if not above or names_division or above[-1].isupper() or DIVISION.match(above[-1]):
        return ""
    return above[-1]
