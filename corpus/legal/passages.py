"""Splits an act into passages: its preamble, articles and annexes, and their former wordings."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, takewhile

from lexema.corpus.documents import Document, LegalStatus, Passage, Wording
from lexema.corpus.legal.acts import titled
from lexema.corpus.legal.chunks import LONGEST_PASSAGE, cut_passage
from lexema.corpus.legal.editors_notes import read_notes
from lexema.corpus.legal.footers import without_footer
from lexema.corpus.legal.outline import Unit, find_units
from lexema.corpus.legal.patterns import (
    ARTICLE,
    ARTICLE_IN_TITLE,
    DIVISION,
    LONGEST_HEADING,
    article_number,
)
from lexema.corpus.legal.printed_versions import (
    IN_FORCE,
    Line,
    Version,
    needs_reading,
    read_version,
)
from lexema.corpus.legal.promulgations import end_outdated_promulgations
from lexema.corpus.legal.provision_text import as_printed, in_force, share_struck, taken_out
from lexema.corpus.legal.provision_wordings import Provision, read_provisions
from lexema.corpus.legal.reprinted_units import with_reprinted
from lexema.corpus.legal.revocation import act_revocation, is_mostly_struck
from lexema.corpus.legal.rubrics import body_start, heading_end, heading_top, subject
from lexema.corpus.legal.struck import Lines, read_lines

SET_APART = "revoked"  # ends the id of a former wording, or of an article's revoked paragraphs


def split_passages(document: Document) -> list[Passage]:
    """Return a document's passages in order, each with a unique id and its status.

    An article's own passage is followed by its former wordings, and then its revoked paragraphs.
    """
    document = without_footer(titled(document))
    marked = dict(document.revocations)
    note = act_revocation(document)
    # In a revoked act that is mostly struck out, the strikes do not mark former wordings.
    if note is not None and is_mostly_struck(document):
        document = replace(document, struck=())
    if "" in marked:
        note = marked.pop("") or note or ""

    passages = []
    seen: dict[str, int] = {}
    families = _Splitter(document).families()
    end_outdated_promulgations(families)
    for family in families:
        for passage in family:
            anchor = passage.id
            seen[anchor] = seen.get(anchor, 0) + 1
            if seen[anchor] > 1:
                anchor += f"_{seen[anchor]}"
            passage.id = f"{document.id}#{anchor}" if anchor else document.id
            if passage is not family[0]:
                passage.wording = passage.wording._replace(of=family[0].id)
            if (own_note := marked.get(anchor, note)) is not None and not passage.revoked:
                passage.status, passage.note = LegalStatus.REVOKED, own_note
            elif own_note and passage.status is LegalStatus.REVOKED:
                passage.note = passage.note or own_note
            if len(passage.text) > LONGEST_PASSAGE:
                chunks = list(cut_passage(passage, "-" if anchor else "#")) or [passage]
                share_struck(passage, chunks)
                passages += chunks
            else:
                passages.append(passage)
    return passages


def article_label(passage: Passage) -> str:
    """Return a passage's label, like `Art. 5º-A`, from its title or else its text; or nothing."""
    if passage.article is not None:
        return passage.article
    first_lines = passage.text[: passage.heading + LONGEST_HEADING].split("\n")
    in_text = filter(None, map(ARTICLE.match, first_lines))
    found = filter(None, [ARTICLE_IN_TITLE.search(passage.title), next(in_text, None)])
    labels = [match["label"] + (match["suffix"] or "") for match in found]
    # Where the two agree, the text has the act's own way of writing it.
    if len(labels) == 2 and labels[0] != labels[1] and len(set(map(article_number, labels))) == 1:
        return labels[1]
    return labels[0] if labels else ""


class _Splitter:
    """Makes one document's passages, with only their anchors (`art-5`) as ids."""

    def __init__(self, document: Document) -> None:
        self.document, self.lines = document, read_lines(document.text, document.struck)
        title_words = document.title.split()
        first_words = self.lines.outline[0].split(maxsplit=len(title_words))
        self.opens_with_title = bool(title_words) and first_words == title_words
        self.ocr_lines = _ocr_lines(document, self.lines)

    def families(self) -> list[list[Passage]]:
        """Return each provision's own passage, with those that are set apart from it."""
        units = find_units(self.lines, self.document)
        if sum(bool(unit.article) for unit in units) <= 1:
            return [self._whole(units[0] if units else None)]
        versions = _versions(self.lines, units, int(self.opens_with_title))
        by_anchor: dict[str, list[Version]] = defaultdict(list)
        for version in versions:
            by_anchor[_anchor(version.unit)].append(version)
        placed: list[tuple[Version, list[Passage] | Provision]] = []
        for own in by_anchor.values():
            text = self._text(own[0].top, own[0].end)
            if len(own) > 1 or needs_reading(self.lines, own[0], text):
                placed += [(each.current, each) for each in self._provisions(own)]
            elif text:
                placed.append((own[0], [self._plain(own[0], text)]))
        placed.sort(key=lambda pair: pair[0].top)
        return list(self._with_headings_passed_on(placed))

    def _with_headings_passed_on(
        self, placed: list[tuple[Version, list[Passage] | Provision]]
    ) -> Iterator[list[Passage]]:
        """Yield the families. A division's heading and the act's closing outlive an article."""
        passed: list[Line] = []
        following = [*(version for version, _ in placed[1:]), None]
        for (version, found), heir in zip(placed, following, strict=False):
            if isinstance(found, list) and not passed:
                yield found
                continue
            provision = self._provisions([version])[0] if isinstance(found, list) else found
            provision.lines[:0], passed, closing = passed, [], []
            if provision.status is not IN_FORCE:
                standing = [line for line in provision.lines if line.status is IN_FORCE]
                closing = [line for line in standing if line.is_closing]
                passed = _divisions_passed_on(standing, version, heir)
                gone = {*closing, *passed}
                provision.lines = [line for line in provision.lines if line not in gone]
            yield self._family(provision, self._titled(provision))
            if closing:
                blank = replace(self._blank(None, ""), id="closing", line=closing[0].index)
                yield self._family(Provision(version, [], closing), blank)

    def _whole(self, unit: Unit | None) -> list[Passage]:
        """Return a document with at most one article, which is one provision."""
        document, lines = self.document, self.lines
        title, act = document.title, str(document.fields.get("act") or "")
        borrowed = len(title) if self.opens_with_title else len(act) * title.startswith(act)
        passage = Passage("", title, document.text, borrowed, ocr=bool(self.ocr_lines))
        version = Version(None, 0, len(lines.whole))
        if unit:
            passage.path, passage.part = unit.path, unit.part
            if heading_top(lines.outline, unit, 0) == 0:
                version.unit = unit
                passage.heading = len(self._text(0, heading_end(lines.current, unit)))
        elif label := ARTICLE_IN_TITLE.search(title):  # a record whose label is in its title
            version.unit = Unit(0, "", label["label"])
        if not document.text.strip() or not needs_reading(lines, version, document.text):
            return [passage]
        provision = self._provisions([version])[0]
        family = self._family(provision, passage)
        for each in family[1:]:
            each.article = unit.article if unit else None
        return family

    def _provisions(self, versions: list[Version]) -> list[Provision]:
        for version in versions:
            read_version(self.lines, version)
        return read_provisions(versions)

    def _text(self, first: int, end: int) -> str:
        return "\n".join(self.lines.current[first:end]).strip()

    def _plain(self, version: Version, text: str) -> Passage:
        """Return the passage of a version that has no strikes and no notes on its status."""
        unit, top, lines = version.unit, version.top, self.lines.current
        passage = self._blank(unit, subject(lines, unit, top) if unit and unit.article else "")
        passage.text = text
        if unit is None:
            passage.borrowed *= text.startswith(passage.title)
        elif (body := heading_end(lines, unit)) > top:
            passage.heading = len(self._text(top, body))
        if self.ocr_lines:
            passage.ocr = not self.ocr_lines.isdisjoint(range(top, version.end))
        return passage

    def _blank(self, unit: Unit | None, about: str) -> Passage:
        """Return a unit's passage, or the preamble's, with no text yet."""
        title = self.document.title
        if unit is None:
            return Passage("preamble", title, "", len(title), article="")
        title = ", ".join(filter(None, [title, unit.part.label, unit.article]))
        title += f" - {about}" if about else ""
        place = unit.article, unit.part, unit.path
        return Passage(_anchor(unit), title, "", len(title), 0, *place, line=unit.line)

    def _titled(self, provision: Provision) -> Passage:
        """Return a provision's blank passage. Its rubric may stand above an earlier version."""
        view = self.lines.current if provision.status is IN_FORCE else self.lines.outline
        versions = [provision.current, *reversed(provision.versions)]
        headed = {line.index for line in provision.lines}
        subjects = (
            subject(view, each.unit, each.top)
            for each in versions
            if each.unit and each.unit.article and (each is versions[0] or each.top in headed)
        )
        about = next((each for each in subjects if each and read_notes(each).words), "")
        return self._blank(provision.current.unit, about)

    def _family(self, provision: Provision, blank: Passage) -> list[Passage]:
        """Return a provision's passages, which are like `blank` in all but their wording."""
        current, ending = provision.current, provision.ending
        own = replace(blank, status=provision.status, ocr=self._is_ocr(provision.lines))
        wording = Wording(given_by=provision.given_by)
        struck_out: list[Line] = []
        if provision.status is IN_FORCE:
            own.text, struck = in_force(provision.lines)
            own.wording = wording._replace(struck=struck)
            struck_out = [n for n in provision.lines if n.cuts or n.status is not IN_FORCE]
        else:
            own.text, own.note = as_printed(provision.lines), ending.note if ending else ""
            own.is_empty = not any(line.has_words for line in provision.lines)
            is_blank = not (ending or any(line.is_struck for line in provision.lines))
            ended_by = ending.ended_by if ending else ""
            own.wording = wording._replace(ended_by=ended_by, is_blank=is_blank)
        if current.unit is None and blank.id == "preamble":
            own.borrowed *= own.text.startswith(own.title)
        own.heading = self._heading_length(provision, own.text)

        anchor = f"{blank.id}-{SET_APART}".lstrip("-")
        other = replace(blank, id=anchor, borrowed=len(blank.title), heading=0)
        family = [own]
        for former in provision.former:
            passage = replace(other, text=as_printed(former.lines), status=former.status)
            passage.note, passage.ocr = former.note, self._is_ocr(former.lines)
            passage.is_empty = not any(line.has_words for line in former.lines)
            passage.wording = Wording(given_by=former.given_by, ended_by=former.ended_by)
            passage.line = former.version.unit.line if former.version.unit and blank.id else 0
            family += [passage] if passage.text else []
        if struck_out:
            family.append(replace(taken_out(struck_out, other), ocr=self._is_ocr(struck_out)))
        return family

    def _heading_length(self, provision: Provision, text: str) -> int:
        if (unit := provision.current.unit) is None:
            return 0
        epigraph = range(unit.line, heading_end(self.lines.outline, unit))
        lines = list(takewhile(lambda n: n.is_heading or n.index in epigraph, provision.lines))
        heading = in_force(lines)[0] if provision.status is IN_FORCE else as_printed(lines)
        return len(heading) * text.startswith(heading)

    def _is_ocr(self, lines: list[Line]) -> bool:
        return bool(self.ocr_lines) and any(line.index in self.ocr_lines for line in lines)


def _anchor(unit: Unit | None) -> str:
    """Return what a unit shares with its other versions. A repeated annex is numbered `_2`."""
    if unit is None:
        return "preamble"
    return unit.anchor if unit.article else re.sub(r"_\d+$", "", unit.anchor)


def _versions(lines: Lines, units: list[Unit], floor: int) -> list[Version]:
    """Return the lines of the preamble and of each unit, which start at its headings."""
    units = with_reprinted(lines, units)
    floors = [floor, *(body_start(lines.outline, unit) for unit in units[:-1])]
    tops = [heading_top(lines.outline, *pair) for pair in zip(units, floors, strict=True)]
    return list(map(Version, [None, *units], [0, *tops], [*tops, len(lines.whole)]))


def _divisions_passed_on(
    standing: list[Line], version: Version, heir: Version | None
) -> list[Line]:
    """Return a revoked article's unstruck headings, if they open a division that goes on."""
    headings = [line for line in standing if line.is_heading]
    goes_on = heir and heir.unit and version.unit and heir.unit.path == version.unit.path
    return headings if goes_on and any(DIVISION.match(line.text) for line in headings) else []


def _ocr_lines(document: Document, lines: Lines) -> set[int]:
    """Return the lines with any text that was recognised in images."""
    if not (spans := [span for span in document.markup if span.kind == "ocr"]):
        return set()
    ends = list(accumulate(len(line) + 1 for line in lines.whole))
    found = (range(bisect_left(ends, s.start + 1), bisect_left(ends, s.end) + 1) for s in spans)
    return {index for each in found for index in each}
