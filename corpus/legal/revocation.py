"""Whether a whole document is revoked, by its fields or by the editor's note that it opens with."""

import re
from datetime import date
from functools import lru_cache
from itertools import takewhile

from lexema.corpus.documents import Document
from lexema.corpus.legal.acts import is_article_record
from lexema.corpus.legal.editors_notes import (
    IN_PART,
    is_about_all,
    is_caused_by_an_act,
    named_act,
    status_pattern,
)
from lexema.corpus.legal.headings import (
    MOST_HEADING_LINES,
    OPENING_CHARACTERS,
    find_heading,
    opening_lines,
    read_heading,
)
from lexema.corpus.legal.patterns import DIVISION
from lexema.corpus.text.dates import read_period
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import name_key

LONGEST_NOTE, _LONGEST_NAME, _LONGEST_STATUS = 300, 60, 300
# By kind of field: the value, besides a status in words, with which it says that an act is revoked.
_FLAGS = {"{revoked_fields}": "{yes}", "{in_force_fields}": "{no}", "{status_fields}": "(?!)"}
_BY, _ON = "{revoked_by_fields}", "{revoked_on_fields}"
_REVOKED_STATUS = (
    r"(?:(?:\d+|{status_openers}) )*{revoked_statuses}\b"
    r"(?! {status_subjects} (?!{not_status_subjects}|\d)\w)"
)
_NOTE = (
    r"(?i)(?:^\W{0,9}|[(\[])(?P<note>(?:{note_openers}:? )?{note_revoked}"
    r"(?: ?{gender_marks})?(?: {note_adverbs})?"
    r"(?P<cause>,? {note_causes}\b(?: ?{gender_marks})?[^()\[\]]*|(?=[\s.)\]]*$)))"
)
_EXPIRY = r"(?i)\W{0,9}(?P<note>{provisional_endings}[^()\[\]]*)"
_ANNULMENT = r"(?i)\W{0,9}(?P<note>{annulments}(?P<cause> {note_act_links}[^()\[\]]*))"
# With no cause, a note is known by standing first: alone, or run into the act's summary.
_BARE_NOTE = (
    r"\W{0,9}(?P<note>(?i:{bare_annulments})(?=\W*$)|(?i:{note_revoked})(?=\.? {summary_verbs} ))"
)
_RESTORING = r"(?i)\W*{restoring_notes}"
# After the enacting words or a provision, a note is about one provision.
_PROVISION = (
    r"[§“«]|\d+\s*[-–.)]\s|1 [A-Z][a-z]|[a-z]\)|[IVX]+\s*[-–]|{paragraph_labels}\b"
    r"|(?i:{enacting_formulas}|{section_words}\.? \d)"
)
_SUMMARY_AFTER_YEAR = r"(?:(?<=\d{4})|(?<=\d[./]\d\d))\.? (?=[A-Z][a-zà-ú]+,? )"


def act_revocation(document: Document) -> str | None:
    """Return a revoked document's note, which may be empty; or None if it is not revoked."""
    note = _opening_note(document) or _expiry_note(document) or _annulment_note(document)
    note = note or _bare_note(document)
    has_status = False
    for name, value in document.fields.items():
        if not (flag := _FLAGS.get(_field_kind(name))):
            continue
        words = _words(str(value))
        has_status = has_status or (bool(words) and value is not None)
        if status_pattern(flag).fullmatch(words):
            return note or ""
        if _is_revoked_status(words) and not status_pattern(IN_PART).search(str(value)):
            return note or read_note(str(value))
    return note if note is not None or has_status else _revocation_in_fields(document)


def is_mostly_struck(document: Document) -> bool:
    return 2 * sum(end - start for start, end in document.struck) > len(document.text)


def read_note(text: str) -> str:
    """Return the first revocation note in a text, or nothing."""
    found = next(filter(None, map(status_pattern(_NOTE).search, text.split("\n"))), None)
    return _without_summary(found["note"]) if found else ""


def _revocation_in_fields(document: Document) -> str | None:
    """Return a note made of the fields that say by what or when it was revoked, if any does."""
    said = []
    for name, value in document.fields.items():
        if (kind := _field_kind(name)) not in (_BY, _ON):
            continue
        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        if status_pattern("|{no}|{nothing}").fullmatch(_words(text)):
            continue
        if status_pattern(IN_PART).search(text):
            return None
        if kind == _ON:
            if not (period := read_period(text)):
                continue
            if period[0] > int(date.today().strftime("%Y%m%d")):
                return None
        said.append(f"{name.replace('_', ' ')}: {' '.join(text.split())}")
    return "; ".join(said)[:LONGEST_NOTE] or None


@lru_cache(maxsize=1024)
def _field_kind(field: str) -> str:
    """Return the key of the status files that a field's name is in, or nothing."""
    key, around = name_key(field[:_LONGEST_NAME]), "{field_qualifiers}{0,3}"
    kinds = (_BY, _ON, *_FLAGS)
    return next((k for k in kinds if status_pattern(around + k + around).fullmatch(key)), "")


@lru_cache(maxsize=1024)
def _words(value: str) -> str:
    plain = status_pattern("{gender_marks}").sub("", fold(value[:_LONGEST_STATUS]))
    return " ".join(re.findall(r"[^\W_]+", plain))


@lru_cache(maxsize=1024)
def _is_revoked_status(words: str) -> bool:
    says_revoked = status_pattern(_REVOKED_STATUS).match(words)
    return bool(says_revoked) and not status_pattern(r"\b{status_reservations}\b").search(words)


def _opening_note(document: Document) -> str | None:
    lines, pattern = opening_lines(document.text), status_pattern(_NOTE)
    if not any(map(pattern.search, [document.title, *lines])):
        return None
    # In a record that is one article, a note beside other text is about a part of it.
    if is_article_record(document) and len(lines) > 1 and not pattern.match(lines[0]):
        return None
    note = None
    for line in [document.title, *lines]:
        if _is_below_notes(line):
            break
        if status_pattern(_RESTORING).match(line):
            note = None
        elif (found := read_note(line)) and _revokes_the_act(found, line):
            if _is_withdrawn(found, document):
                continue
            # In brackets after other words, a note is the act's only beside its heading.
            note = found if pattern.match(line) or read_heading(line) else note
    return note


def _expiry_note(document: Document) -> str | None:
    """Return the note that a provisional measure was issued again, became a law, or lapsed."""
    if not status_pattern("(?i){provisional_acts}").match(document.title):
        return None
    for line in takewhile(lambda each: not _is_below_notes(each), opening_lines(document.text)):
        if (found := status_pattern(_EXPIRY).match(line)) and is_about_all(line):
            note = _without_summary(found["note"])
            if not _is_withdrawn(note, document):
                return note
    return None


def _annulment_note(document: Document) -> str | None:
    """Return the note that another act rejected, annulled or suspended this one."""
    lines, pattern = opening_lines(document.text), status_pattern(_ANNULMENT)
    if not any(map(pattern.match, lines)) or not _is_act(document):
        return None
    note, above = None, ""
    for line in takewhile(lambda each: not _is_below_notes(each), lines):
        if status_pattern(_RESTORING).match(line):
            note = None
        elif (found := pattern.match(line)) and is_caused_by_an_act(found["cause"]):
            # Below a note that names a provisional measure, it tells that measure's fate.
            is_own = not status_pattern(r"(?i) {provisional_acts}").search(above)
            is_whole = is_about_all(line[found.start("cause") :])
            if is_own and is_whole and not _is_withdrawn(found["note"], document):
                note = _without_summary(found["note"])
        above = line
    return note


def _bare_note(document: Document) -> str | None:
    """Return the note that opens an act, or follows its heading, and names no cause."""
    lines = opening_lines(document.text)
    for at, line in enumerate(lines):
        if (found := status_pattern(_BARE_NOTE).match(line)) and _is_act(document):
            is_first = not at or _ends_in_heading(document, lines[:at])
            is_restored = any(map(status_pattern(_RESTORING).match, lines[at + 1 :]))
            if is_first and not (is_restored or _is_withdrawn(found["note"], document)):
                return found["note"]
    return None


def _ends_in_heading(document: Document, lines: tuple[str, ...]) -> bool:
    """Return whether an act's first lines end in its heading, which may run over several."""
    if len(lines) == 1:
        return bool(read_heading(lines[0]))
    own = find_heading(document.text)
    ends = (" ".join(lines[-count:]) for count in range(1, MOST_HEADING_LINES + 1))
    headings = filter(None, map(read_heading, ends))
    return any(own and each.is_whole_line and each.cited == own.cited for each in headings)


def _is_act(document: Document) -> bool:
    return bool(read_heading(document.title) or find_heading(document.text))


def _without_summary(note: str) -> str:
    """Return a note without the act's summary, which may run on in its line."""
    return status_pattern(_SUMMARY_AFTER_YEAR).split(" ".join(note[:LONGEST_NOTE].split()))[0]


def _is_withdrawn(note: str, document: Document) -> bool:
    """Return whether a note is itself struck out, and not just along with its act."""
    struck = (document.text[a:b] for a, b in document.struck if a < OPENING_CHARACTERS)
    is_struck = any(note in each for each in struck)
    return is_struck and not (is_mostly_struck(document) and named_act(note))


def _is_below_notes(line: str) -> bool:
    return bool(status_pattern(_PROVISION).match(line) or DIVISION.match(line))


def _revokes_the_act(note: str, line: str) -> bool:
    """Return whether a note is about the whole of the act that bears it."""
    note = status_pattern("(?i) ?{gender_marks}|[:/](?= )").sub("", note)
    if not is_about_all(note):
        return False
    cause = match["cause"] if (match := status_pattern(_NOTE).match(note)) else ""
    is_bracketed = not status_pattern(_NOTE).match(line) or line.startswith(("(", "["))
    return not cause or is_bracketed or is_caused_by_an_act(cause)
