"""What TBX and SKOS have in common: labels with a language, and notes that carry a status."""

import re
from collections.abc import Iterable

from lexema.classifier.exchange.termbase import Row
from lexema.classifier.exchange.verdicts import read_status
from lexema.classifier.terms.term import TermStatus
from lexema.corpus.errors import InputError
from lexema.corpus.messages import N_, _

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOTE = re.compile(r'Lexema exported "(.*)" as (\w+)\.', re.DOTALL)


def export_note(row: Row) -> str:
    """Return the note that carries a row's status in TBX and SKOS, which lack "predicted"."""
    return f'Lexema exported "{row.term}" as {row.status}.'


def noted_statuses(notes: Iterable[str]) -> dict[str, TermStatus | None]:
    """Return the statuses that `export_note` wrote, by term."""
    matches = filter(None, (_NOTE.fullmatch(tidy(note)) for note in notes))
    return {match[1]: read_status(match[2]) for match in matches}


def tidy(text: str) -> str:
    return " ".join(text.split())


def xml_text(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def is_in_language(tag: str | None, lang: str) -> bool:
    """Whether a label's tag fits a language. `pt-BR` fits `pt`, and a missing tag fits any."""
    return not tag or re.split("[-_]", tag.lower())[0] == re.split("[-_]", lang.lower())[0]


def no_labels(lang: str, tags: Iterable[str | None]) -> InputError:
    if others := ", ".join(sorted(set(filter(None, tags)))[:30]):
        text = N_("no terms in the collection's language (%(code)s); it has %(others)s")
        return InputError(_(text, code=lang, others=others))
    return InputError(_("no terms in the collection's language (%(code)s)", code=lang))
