"""Finds which column, or JSON key, holds a record's text, title, id and date."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _, join
from lexema.corpus.text.wordings import meanings, name_key, wordings

ROLES = {"text": _("text"), "title": _("title"), "id": _("id"), "date": _("date")}
LONGEST_NAME = 200


class Columns(NamedTuple):
    """The name of the column with each role. Where it is empty, or absent, a usual name is used."""

    text: str = ""
    title: str = ""
    id: str = ""
    date: str = ""


USUAL = Columns()


@cache
def _usual_ranks(role: str) -> dict[str, int]:
    return {name_key(name): n for name, n in meanings("files", f"{role}_columns").items()}


@lru_cache(maxsize=4096)
def is_column_of(kind: str, name: str) -> bool:
    """Whether the language files list a name under a kind, such as `summary_columns`."""
    return name_key(name) in map(name_key, wordings("files")[kind])


def rank(name: str, role: str, named: Columns) -> int | None:
    """Return how well a name suits a role: -1 if the user gave it, and None if not at all."""
    key, given = name_key(name), getattr(named, role)
    return -1 if given and key == name_key(given) else _usual_ranks(role).get(key)


def has_role(name: str, named: Columns) -> bool:
    return len(name) <= LONGEST_NAME and any(rank(name, role, named) is not None for role in ROLES)


@lru_cache(maxsize=1024)
def find_columns(names: tuple[str, ...], named: Columns) -> Columns:
    """Return which of `names` has each role. No column gets two, unless the user says so."""
    found: dict[str, str] = {}
    given = {name_key(each) for each in named if each}
    for role in ROLES:
        ranked = [
            (place, name)
            for name in names
            if (place := rank(name, role, named)) is not None
            and (place < 0 or not (name in found.values() or name_key(name) in given))
        ]
        best = [name for place, name in ranked if place == min(ranked)[0]]
        if getattr(named, role) in best:
            best = [name for name in best if name == getattr(named, role)]
        if len(best) > 1:
            raise _ambiguous(role, best)
        found[role] = best[0] if best else ""
    return Columns(**found)


def no_text_column(names: Iterable[str]) -> InputError:
    listed = ", ".join(repr(name[:30]) for name in [*filter(str.strip, names)][:12])
    if not listed:
        return InputError(_('no "text" or "texto"; name the text with --text-column'))
    cause = _(
        'no "text" or "texto" among %(names)s; name the text with --text-column', names=listed
    )
    return InputError(cause)


def _ambiguous(role: str, columns: list[str]) -> InputError:
    names = repr(columns[0])
    for other in columns[1:]:
        names = _("%(one)s or %(other)r", one=names, other=other)
    advice = (
        _("choose with --%(role)s-column", role=role) if len(set(columns)) > 1 else _("rename one")
    )
    cause = _("the %(word)s could be %(names)s", word=ROLES[role], names=names)
    return InputError(join("; ", [cause, advice]))
