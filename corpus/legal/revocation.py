"""Reads the fields in which a record says whether it is in force.

Tells whether a whole document is revoked, by its fields or by the note that it opens with.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from lexema.corpus.documents import Document
from lexema.corpus.legal.acts import is_act_heading, is_article_record, opening_lines
from lexema.corpus.legal.patterns import DIVISION
from lexema.corpus.readers.records.columns import name_key
from lexema.corpus.text.normaliser import fold

_LONGEST_NAME, _LONGEST_STATUS = 60, 300
# "Revogado o art. 2º" is about that article. The "a" of "Revogado(a)" or "a partir" is no article.
_NO_SUBJECT = r"(?! (?:[oa]s?|il|la|el|le) (?!partir|contar|compter|pel[oa]|por|em\b|\d)\w)"


@cache
def vocabulary(table: str, key: str) -> str:
    """A pattern for any entry of a list in data/revocation.toml."""
    return f"(?:{'|'.join(_lists()[table][key])})"


def is_flagged(name: str, value: Any) -> bool:
    """Whether a field says `revoked: yes` or `in force: no`."""
    answer = {"revoked": "yes", "in_force": "no"}.get(_field_kind(name))
    return bool(answer and re.fullmatch(vocabulary("values", answer), _words(str(value))))


def is_revoked_status(name: str, value: Any) -> bool:
    """Whether a field says in words that the whole act is revoked."""
    return bool(_field_kind(name)) and _says_revoked(_words(str(value)))


@cache
def _lists() -> dict[str, Any]:
    return tomllib.loads(
        (Path(__file__).parents[1] / "data" / "revocation.toml").read_text("utf-8")
    )


@lru_cache(maxsize=1024)
def _field_kind(name: str) -> str:
    key, around = name_key(name[:_LONGEST_NAME]), vocabulary("fields", "qualifiers") + "{0,3}"
    kinds = ("revoked", "in_force", "status")
    return next(
        (k for k in kinds if re.fullmatch(around + vocabulary("fields", k) + around, key)), ""
    )


@lru_cache(maxsize=1024)
def _words(value: str) -> str:
    unsigned = re.sub(r"\([ao]s?\)|(?<=d[ao])/[ao]\b", "", fold(value[:_LONGEST_STATUS]))
    return " ".join(re.findall(r"[^\W_]+", unsigned))


@lru_cache(maxsize=1024)
def _says_revoked(words: str) -> bool:
    openers, revoked = vocabulary("values", "openers"), vocabulary("values", "revoked")
    if not re.match(rf"(?:{openers} )*{revoked}\b{_NO_SUBJECT}", words):
        return False
    return not re.search(rf"\b{vocabulary('values', 'reservations')}\b", words)


LONGEST_NOTE = 300
_NOTE = re.compile(
    r"(?:^\W{0,9}|[(\[])(?P<note>(?:(?:diploma|ato|acto|norma|texto|provvedimento) )?"
    r"(?:revogad[oa]|abrogat[oa]|repealed|revoked)"
    r"(?: (?:expressa|integral|total|tacita)mente)?"
    r"(?P<cause>,? (?:pel[oa]s?|por|a partir|em \d+|lei|decreto|dal?|dall[a']|by)\b[^()\[\]]*"
    r"|(?=[\s.)\]]*$)))",
    re.IGNORECASE,
)
_IN_PART = re.compile(
    r"\b(?:parcial|em parte|na parte|no que|quanto a|exce[pt]+[ou]|exce[pç]+ão|ressalv|salvo"
    r"|permanec|mantid)|(?:\d[.,]?|\bapenas) (?:os?|as?) (?:art|§|inciso)",
    re.IGNORECASE,
)
# In "Revogada pela Lei 9 a isenção", a subject follows: the sentence is about that, not this act.
_SUBJECT = re.compile(
    r"(?<!\bby) (?:[oa]s?|tal|sua|seu|ess[ae]|the|il|la) (?!partir|contar|qua[li]|que\b)[a-zà-ú]"
)
_NEXT_CLAUSE = re.compile(r" (?:que|após|até|com|conforme|desde|para|segundo|sobre|which|of|from) ")
_DATE = re.compile(r",? (?:a partir|em \d)", re.IGNORECASE)
# An act whose type is abbreviated or mistyped is known by its number.
_NUMBERED = re.compile(r",? \w+ (?:(?!em\b)[\w.-]+,? )?(?:de |n[.o ]*)?\d")
_RESTORED = re.compile(
    r"\W*(?:revoga[çc][ãa]o (?:tornada )?sem efeito|revigorad|repristinad|restabelecid|restaurad"
    r"|vig[êe]ncia restabelecida)",
    re.IGNORECASE,
)
# After the enacting words or a provision, a note is about one provision.
_PROVISION = re.compile(
    r"[§“«]|\d+\s*[-–.)]\s|[a-z]\)|[IVX]+\s*[-–]|Par[áa]grafo\b"
    r"|(?i:[oa] (?:vice-)?president|fa[çc]o saber|.*\b(?:decreta|resolve|seguinte(?: lei)?) ?:$)"
)
_SUMMARY_AFTER_YEAR = re.compile(r"(?:(?<=\d{4})|(?<=\d[./]\d\d))\.? (?=[A-Z][a-zà-ú]+,? )")


def act_revocation(document: Document) -> str | None:
    """The note of a revoked document, which may be empty. None if nothing says it is revoked."""
    note = _opening_note(document)
    for name, value in document.fields.items():
        if is_flagged(name, value):
            return note or ""
        if is_revoked_status(name, value) and not _IN_PART.search(str(value)):
            return note or read_note(str(value))
    return note


def read_note(text: str) -> str:
    """The first revocation note in a text, or nothing."""
    found = next(filter(None, map(_NOTE.search, text.split("\n"))), None)
    note = " ".join(found["note"][:LONGEST_NOTE].split()) if found else ""
    return _SUMMARY_AFTER_YEAR.split(note)[0]


def _opening_note(document: Document) -> str | None:
    lines = opening_lines(document.text)
    if not any(map(_NOTE.search, [document.title, *lines])):
        return None
    # In a record that is one article, a note beside other text is about a part of it.
    if is_article_record(document) and len(lines) > 1 and not _NOTE.match(lines[0]):
        return None
    note = None
    for line in [document.title, *lines]:
        if _PROVISION.match(line) or DIVISION.match(line):
            break
        if _RESTORED.match(line):
            note = None
        elif (found := read_note(line)) and _revokes_the_act(found, line):
            # In brackets after other words, a note is the act's only beside its heading.
            note = found if _NOTE.match(line) or is_act_heading(line) else note
    return note


def _revokes_the_act(note: str, line: str) -> bool:
    """Whether a note is about the whole of the act that bears it."""
    clause = _NEXT_CLAUSE.split(note.lower() if note.isupper() else note)[0]
    if _IN_PART.search(note) or _SUBJECT.search(clause):
        return False
    cause = fold(match["cause"] or "") if (match := _NOTE.match(note)) else ""
    is_bracketed = not _NOTE.match(line) or line.startswith(("(", "["))
    if not cause or is_bracketed or _DATE.match(cause) or _NUMBERED.match(cause):
        return True
    instrument = vocabulary("notes", "instruments")
    return bool(re.match(rf",? (?:by\b.*|\w+(?: \w+){{0,2}})\W{instrument}\b", cause))
