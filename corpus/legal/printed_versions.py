"""One printing of an article: its lines, each with its place, its notes and its status."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from lexema.corpus.documents import LegalStatus
from lexema.corpus.legal.editors_notes import LONGEST_NOTE, WORD, Notes, read_notes, status_pattern
from lexema.corpus.legal.line_labels import OPENING, PARAGRAPH, UNLABELLED, Path, place, read_label
from lexema.corpus.legal.outline import Unit
from lexema.corpus.legal.parts import CLOSING
from lexema.corpus.legal.patterns import is_heading
from lexema.corpus.legal.rubrics import heading_end
from lexema.corpus.legal.struck import Lines

IN_FORCE = LegalStatus.IN_FORCE
_LONGEST_TITLE = 20  # words
_SECTION_NUMBER = re.compile(r"\s*\d+[A-Z]{0,2}\b")  # the whole label in `4. Short title`
_QUOTE_MARKS, _CLOSES = tuple('"“«‘'), tuple('"”»')
# In a line that holds a whole list, a closing note is about the last item only.
_INNER_LABEL = re.compile(r"[.;:](?: e| ou)?\s(?:§ ?\d|[IVX]+ ?[-–]|[a-z]\)|\d+ ?[-–] )")
_ENDS = "(?:{provision_openers} )?(?:{note_vetoed}|{note_revoked}|{note_removed}|{note_lapsed})"
_GIVES = "(?:{provision_openers} )?(?:{note_rewordings}|{note_additions})"
_MAY_BE_EMPTY = rf"(?i)[\W_º]*+(?:$|{_ENDS}|{{loose_notes}}\W*$)"
_BARE_NOTE = r"(?i)\W*+(?:{note_revoked}|{note_removed})\W*+(?:\n.*)*"
_MAY_BE_NOTE = rf"[(\[](?=[^\W\d]{{3}})(?i:{_ENDS}|{_GIVES}|{{note_earlier}})"


@dataclass(slots=True, eq=False)
class Line:
    """A line of an act, with any lines below it that are only its notes."""

    index: int
    text: str
    kept: str  # without what is struck out
    cuts: list[tuple[int, str]]  # the pieces struck out of it, if not all of it is
    is_struck: bool
    depth: int
    notes: Notes
    status: LegalStatus = IN_FORCE
    path: Path = ()  # empty if it has no label
    is_heading: bool = False  # above the article's label
    is_closing: bool = False  # the act's date, or what follows it

    @property
    def is_law(self) -> bool:
        """Whether it has words of the provision, and they are in force."""
        return self.status is IN_FORCE and self.has_words

    @property
    def has_words(self) -> bool:
        return bool(self.notes.words) and not (self.is_heading or self.is_closing)


@dataclass(slots=True, eq=False)
class Version:
    """The lines from an article's or annex's headings to the next one's."""

    unit: Unit | None  # None for a preamble, or a document that is no article
    top: int
    end: int
    lines: list[Line] = field(default_factory=list)  # read only if `needs_reading`
    opening: list[Line] = field(default_factory=list)  # from its label to its first words

    @property
    def has_words(self) -> bool:
        return any(line.has_words for line in self.lines)

    @property
    def is_law(self) -> bool:
        return any(line.is_law for line in self.lines)

    @property
    def opens_in_force(self) -> bool:
        return any(line.is_law for line in self.opening)

    @property
    def given_by(self) -> str:
        return next(filter(None, (line.notes.given_by for line in self.opening)), "")

    @property
    def ending(self) -> Notes | None:
        """The notes that say that its opening is revoked or vetoed."""
        own = (line.notes for line in self.opening if not line.path)
        return next((notes for notes in own if notes.ending), None)

    def mark(self, status: LegalStatus) -> None:
        """Take all its text out of force. Its headings may still head another version."""
        for line in self.lines:
            if line.status is IN_FORCE and not (line.is_heading or line.is_closing):
                line.status = status


def needs_reading(lines: Lines, version: Version, text: str) -> bool:
    """Return whether a version may be anything but plain text in force. This is the quick test."""
    span, unit = range(version.top, version.end), version.unit
    if (lines.struck or lines.cuts) and any(n in lines.struck or n in lines.cuts for n in span):
        return True
    if unit is None:
        return False
    noted = text if unit.article else text[:LONGEST_NOTE]  # an annex's own note is at its top
    if ("(" in noted or "[" in noted) and status_pattern(_MAY_BE_NOTE).search(noted):
        return True
    if not unit.article:
        return False
    if status_pattern("{unbracketed_notes}").search(text):
        return True
    first, may_be_empty = lines.whole[unit.line].lstrip(), status_pattern(_MAY_BE_EMPTY).match
    end = len(unit.article) if first.startswith(unit.article) else read_label(first).end
    if not may_be_empty(first, end):
        # A title beside the label may have only a note below it.
        return version.end - unit.line == 2 and bool(may_be_empty(lines.whole[unit.line + 1]))
    below = [line for line in lines.whole[unit.line + 1 : version.end][:6] if line.strip()]
    if not unit.is_bare or len(below) < 2:
        return True
    return any(may_be_empty(line, read_label(line).end) for line in below[:3])


def read_version(lines: Lines, version: Version) -> None:
    """Fill in a version's lines, with the statuses that their own strikes and notes give them."""
    unit = version.unit
    version.lines = list(_joined_lines(lines, version))
    _find_paths(version.lines)
    if unit is not None:
        body = heading_end(lines.outline, unit)
        own = [line for line in version.lines if line.index >= unit.line and line.text.strip()]
        for line in version.lines:
            line.is_heading = line.index < unit.line
        if unit.article:
            _find_stopped_title(own)
            _find_wrapped_title(own)
        _find_opening(version, own, body)
        if unit.article:
            _follow_notes(version, own)
        if (ending := version.ending) and _ends_whole(version, own, ending):
            version.mark(LegalStatus.REVOKED)


def _joined_lines(lines: Lines, version: Version) -> Iterator[Line]:
    last: Line | None = None
    blanks: list[Line] = []
    for index in range(version.top, version.end):
        line = _read_line(lines, index, version.unit)
        if not line.text.strip():
            blanks.append(line)
        elif last and _is_note_on(line, last):
            added = "\n" * (len(blanks) + 1) + line.text
            last.text, last.kept = last.text + added, "" if last.is_struck else last.kept + added
            _add_notes(last.notes, line.notes)
            blanks = []
        else:
            yield from [last, *blanks] if last else blanks
            last, blanks = line, []
    yield from [last, *blanks] if last else blanks


def _read_line(lines: Lines, index: int, unit: Unit | None) -> Line:
    text, kept, is_struck = lines.whole[index], lines.current[index], index in lines.struck
    read = text if is_struck else kept
    depth, _, end = read_label(read)
    if unit and index == unit.line:
        if unit.article and read.lstrip().startswith(unit.article):
            depth, end = OPENING, max(end, read.find(unit.article) + len(unit.article))
        elif unit.article and (number := _SECTION_NUMBER.match(read)):
            depth, end = OPENING, number.end()
        elif depth == UNLABELLED:
            depth = OPENING
    status = LegalStatus.REVOKED if is_struck else IN_FORCE
    cuts = lines.cuts.get(index, [])
    return Line(index, text, kept, cuts, is_struck, depth, read_notes(read[end:]), status)


def _is_note_on(line: Line, above: Line) -> bool:
    if line.depth != UNLABELLED or line.notes.words or line.cuts or not WORD.search(line.text):
        return False
    if not line.notes.ending:
        return line.is_struck == above.is_struck
    # Below an unstruck sentence, such a note is all that is left of another line.
    is_sentence = bool(above.notes.words) and not (is_heading(above.text) or _is_title(above))
    return above.is_struck or not (line.is_struck or is_sentence)


def _is_title(line: Line) -> bool:
    """Return whether a line is an article's label with its title, and none of its text."""
    if line.depth != OPENING:
        return False
    title = line.notes.words.strip(" \t.-–—")
    has_stop = line.notes.words.rstrip().endswith(".")
    if has_stop and not status_pattern(r"(?i)\s*(?:{titled_labels}|\d)").match(line.text):
        return False
    return is_heading(title) and title.count(" ") < _LONGEST_TITLE


def _find_stopped_title(own: list[Line]) -> None:
    """Take a short line for a title, despite its stop, if the text below it is only `REVOGADO`.

    Below a sentence, a note that names an act is all that is left of another line.
    """
    at = int(bool(own) and not own[0].notes.words)
    if len(own) < at + 2 or not (note := own[at + 1]).notes.ending:
        return
    title, words = own[at], own[at].notes.words.strip(" \t.-–—")
    is_bare = status_pattern(_BARE_NOTE).fullmatch(note.text) and (at or note.text.isupper())
    is_short = not title.path and is_heading(words) and words.count(" ") < _LONGEST_TITLE
    if is_bare and is_short and _has_no_text(own[at + 2 :]):
        title.notes.words = ""
        _add_notes(title.notes, note.notes)


def _find_wrapped_title(own: list[Line]) -> None:
    """Take the two lines below a bare label for its title, if only a note follows them."""
    if len(own) < 3 or own[0].notes.words:
        return
    first, second = own[1:3]
    at = 2 if second.notes.ending else 3
    if len(own) <= at or not own[at].notes.ending or (at == 3 and own[at].notes.words):
        return
    title = f"{first.notes.words} {second.notes.words}".strip()
    is_title = is_heading(first.text) and is_heading(title) and title.count(" ") < _LONGEST_TITLE
    if is_title and not (first.path or second.path) and _has_no_text(own[at + 1 :]):
        second.notes.words = ""
        _add_notes(second.notes, own[at].notes)


def _has_no_text(lines: list[Line]) -> bool:
    """Return whether some lines have only headings and notes, up to the act's closing."""
    below = takewhile(lambda line: not CLOSING.match(line.text), lines)
    texts = (line.text for line in below if line.notes.words and not is_heading(line.text))
    return all(map(status_pattern("{struck_notes}").match, texts))


def _add_notes(notes: Notes, later: Notes) -> None:
    if later.ending:
        notes.ending, notes.note, notes.ended_by = later.ending, later.note, later.ended_by
    notes.given_by = later.given_by or notes.given_by
    notes.rewords |= later.rewords
    notes.is_earlier |= later.is_earlier


def _find_opening(version: Version, own: list[Line], body: int) -> None:
    """Find the lines up to the first words, and set headings and the act's closing apart."""
    is_closing = False
    for line in own[1:]:
        is_closing = is_closing or bool(CLOSING.match(line.text))
        line.is_closing = is_closing
    version.opening = own[:1]
    is_alone = len(own) == 1 or (len(own) > 1 and own[1].is_closing)
    if is_alone and own[0].notes.ending and "\n" in own[0].text and _is_title(own[0]):
        own[0].notes.words = ""
    if not own or (own[0].notes.words and own[0].index >= body):
        return
    # The label stands alone. An epigraph is no text, unless nothing else is said of the article.
    below = [line for line in own[1:] if not line.is_closing]
    epigraph = [line for line in below[:1] if line.index < body]
    version.opening += epigraph
    body_lines = below[len(epigraph) :]
    first = [line for line in body_lines if line.notes.words or not line.path][:1] or body_lines[:1]
    if version.ending or first:
        for line in version.opening:
            line.notes.words = ""
    if not version.ending:
        version.opening += first


def _follow_notes(version: Version, own: list[Line]) -> None:
    """Revoke the unstruck lines whose notes say so, and the items that such a line introduces."""
    introducing = UNLABELLED
    for line in own:
        notes = line.notes
        is_introduced = max(introducing, PARAGRAPH) < line.depth < UNLABELLED
        is_noted = notes.ending is LegalStatus.REVOKED and not line.cuts and notes.note[0].isupper()
        if is_noted and line.is_law and "\n" not in line.text and _is_one_provision(line):
            line.status = LegalStatus.REVOKED
            if not is_introduced and notes.words.rstrip().endswith(":"):
                introducing = line.depth
        elif is_introduced and line.is_law and not notes.given_by:
            line.status = LegalStatus.REVOKED
        elif not is_introduced:
            introducing = UNLABELLED
    _revoke_quoted_wording(own)
    # Below an opening that is gone, a division's name or a rubric is not the article's text.
    if version.ending or version.opening[0].is_struck or not version.opening[-1].notes.words:
        for line in reversed(own[len(version.opening) :]):
            if line.has_words and not (line.depth == UNLABELLED and is_heading(line.text)):
                break
            line.notes.words = line.notes.words if line.is_closing else ""


def _revoke_quoted_wording(own: list[Line]) -> None:
    """Revoke the new wording that an article quotes, if a note revokes the line that gives it."""
    if len(own) < 2 or own[0].status is IN_FORCE or own[0].is_struck:
        return
    if not (own[0].notes.words.rstrip().endswith(":") and _is_quoted(own[1])):
        return
    closings = (n for n, line in enumerate(own) if line.notes.words.rstrip(" .;").endswith(_CLOSES))
    for line in own[1 : next(closings, 0) + 1]:
        line.status = LegalStatus.REVOKED


def _is_quoted(line: Line) -> bool:
    return line.text.lstrip().startswith(_QUOTE_MARKS)


def _is_one_provision(line: Line) -> bool:
    return not _is_quoted(line) and not _INNER_LABEL.search(line.notes.words)


def _ends_whole(version: Version, own: list[Line], ending: Notes) -> bool:
    """Return whether a note beside a bare label revokes the text that is still printed below."""
    if ending.ending is not LegalStatus.REVOKED or any(each.has_words for each in version.opening):
        return False
    if status_pattern("(?i){subdivision_openers}").match(ending.note):
        return False
    first = next((line for line in own if line.has_words), None)
    return first is not None and (first.depth != PARAGRAPH or first.path[-1][1] == "1")


def _find_paths(lines: list[Line]) -> None:
    """Give each labelled line its path. A quotation or a new list starts its labels afresh."""
    path: Path = ()
    root: Path = ()
    for line in lines:
        text = line.text if line.is_struck else line.kept
        if line.depth == OPENING and not line.notes.words.lstrip().startswith(("…", "..")):
            path = root
        elif line.depth in (OPENING, UNLABELLED):
            if text.lstrip().startswith(_QUOTE_MARKS) or line.notes.words.rstrip().endswith(":"):
                path = root = ((OPENING, str(line.index)),)
        else:
            path = line.path = place(read_label(text), path)
            line.depth = path[-1][0]
