"""Which column, or JSON key, holds a record's text, title, id and date."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from lexema.corpus.errors import InputError
from lexema.corpus.messages import _, join
from lexema.corpus.text.normaliser import fold

# Best first. Two names of one tier (joined by commas) in a file are ambiguous.
_USUAL = {
    "text": """text, texto, testo, full text, texto integral, texto completo, inteiro teor, íntegra,
        content, contents, conteúdo; teor; body; corpo; redação; redacção; texto do artigo;
        article text; enunciado; ementa; sumário; summary; resumo; abstract; descrição;
        description""",
    "title": """title, título, titolo; document title; document name; rótulo; label; nome; name;
        designação; heading; artigo; article; epígrafe; ementa; assunto; subject""",
    "id": "id, identifier, identificador; document id; doc id; id do documento; urn; uri",
    "date": """date, data; data de publicação; publication date; published; published at;
        data de assinatura; data do documento; document date; data da norma; data do ato;
        data de julgamento""",
}
ROLES = {"text": _("text"), "title": _("title"), "id": _("id"), "date": _("date")}
LONGEST_NAME = 200
SUMMARIES = frozenset(
    ["ementa", "sumario", "summary", "resumo", "abstract", "descricao", "description"]
)
_BETWEEN_WORDS = re.compile(r"(?:[\W_]+(?:d[aeo]|of)(?=[\W_]))?[\W_]+")


class Columns(NamedTuple):
    """The name of the column with each role. Where it is empty, or absent, a usual name is used."""

    text: str = ""
    title: str = ""
    id: str = ""
    date: str = ""


USUAL = Columns()


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """`Data de Publicação`, `data_publicacao` and `dataPublicacao` are one name."""
    return _BETWEEN_WORDS.sub("", fold(name)) or name.strip()


_TIERS = {
    role: {name_key(name): n for n, tier in enumerate(names.split(";")) for name in tier.split(",")}
    for role, names in _USUAL.items()
}


def rank(name: str, role: str, named: Columns) -> int | None:
    """How well a name suits a role: the lower the better, and None for not at all."""
    key, given = name_key(name), getattr(named, role)
    return -1 if given and key == name_key(given) else _TIERS[role].get(key)


def has_role(name: str, named: Columns) -> bool:
    return len(name) <= LONGEST_NAME and name_key(name) in _known_keys(named)


@lru_cache(maxsize=16)
def _known_keys(named: Columns) -> set[str]:
    return {name_key(name) for name in named if name}.union(*_TIERS.values())


@lru_cache(maxsize=1024)
def find_columns(names: tuple[str, ...], named: Columns) -> Columns:
    """Which of `names` has each role. No column gets two, unless the user says so."""
    found: dict[str, str] = {}
    given = {name_key(each) for each in named if each}
    for role in _TIERS:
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
