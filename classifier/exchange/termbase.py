"""What a file of terms holds, whatever its format."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from lexema.classifier.exchange.verdicts import read_status
from lexema.classifier.terms.term import UNDECIDED, TermStatus
from lexema.corpus.errors import InputError
from lexema.corpus.store.decisions import Link

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOTE = re.compile(r'Lexema exported "(.*)" as (\w+)\.', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Row:
    """A term in a file. Frequency and score are only written, for whoever edits it."""

    term: str
    status: TermStatus | None = None  # None where the file does not say
    exported_as: TermStatus | None = None  # tells an edited row from one that is out of date
    place: str = ""
    frequency: int = 0
    score: float = 0.0


@dataclass(frozen=True)
class Skipped:
    place: str
    term: str
    reason: str


@dataclass(frozen=True)
class Concept:
    labels: list[Row]  # the preferred one first
    broader: list[int]  # indices among the concepts


@dataclass(frozen=True)
class Termbase:
    rows: list[Row] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    forms: dict[str, list[str]] = field(default_factory=dict)  # by term, for search engines

    def as_exported(self) -> "Termbase":
        """For an unedited export in a format that records each status only once."""
        rows = [
            row
            if row.status in UNDECIDED
            else replace(row, exported_as=row.status or TermStatus.ACCEPTED)
            for row in self.rows
        ]
        return replace(self, rows=rows)

    def concepts(self) -> list[Concept]:
        """The rows grouped by their links. A label with no row decides nothing."""
        rows = {row.term: row for row in self.rows}
        synonyms: dict[str, list[str]] = defaultdict(list)
        broader: dict[str, list[str]] = defaultdict(list)
        for term, relation, other in self.links:
            (synonyms if relation == "synonym" else broader)[term].append(other)
        alternative = {label for labels in synonyms.values() for label in labels}
        preferred = [*(term for term in rows if term not in alternative), *synonyms, *broader]
        preferred += [label for labels in broader.values() for label in labels]
        index = {term: number for number, term in enumerate(dict.fromkeys(preferred))}
        return [
            Concept(
                [
                    rows.get(each) or Row(each, TermStatus.CANDIDATE)
                    for each in (term, *synonyms[term])
                ],
                [index[other] for other in broader[term]],
            )
            for term in index
        ]


def export_note(row: Row) -> str:
    """TBX and SKOS have no word for a predicted term, so a note carries the status."""
    return f'Lexema exported "{row.term}" as {row.status}.'


def noted_statuses(notes: Iterable[str]) -> dict[str, TermStatus | None]:
    """By term: what `export_note` said of it."""
    matches = filter(None, (_NOTE.fullmatch(tidy(note)) for note in notes))
    return {match[1]: read_status(match[2]) for match in matches}


def tidy(text: str) -> str:
    return " ".join(text.split())


def xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def is_in_language(tag: str | None, lang: str) -> bool:
    """`pt-BR` is Portuguese, and so is a label that does not say."""
    return not tag or re.split("[-_]", tag.lower())[0] == re.split("[-_]", lang.lower())[0]


def no_labels(lang: str, tags: Iterable[str | None]) -> InputError:
    others = ", ".join(sorted(set(filter(None, tags)))[:30])
    return InputError(
        f"no terms in the collection's language ({lang})" + (others and f"; it has {others}")
    )
