"""The popular names and abbreviations of well-known acts, from `languages/CODE.names.toml`."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from lexema.corpus.legal.act_types import number_key, type_key
from lexema.corpus.text.dates import are_near
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.wordings import meanings, wordings

UNION = "union"  # the table of the European Union's acts
_KEY = re.compile(r"(\D+) (?:(\S+) )?(\d{4}(?:-\d\d-\d\d)?)")
_MOST_DAYS_TO_PUBLISH = 15  # a record may be dated by its publication


class PopularAct(NamedTuple):
    """A well-known act. Its type, number and date are as an `Act` has them."""

    jurisdiction: str  # brazil, portugal or union
    type: str
    number: str  # empty for a constitution
    date: str
    names: tuple[str, ...]  # the usual one first


@cache
def popular_acts() -> list[PopularAct]:
    acts = []
    for jurisdiction in wordings("names"):
        for key, names in meanings("names", jurisdiction).items():
            act_type, number, date = _KEY.findall(key)[0]
            pieces = type_key(act_type), number_key(number), date
            acts.append(PopularAct(jurisdiction, *pieces, tuple(names)))
    return acts


def popular_names(act_type: str, number: str, date: str, is_of_union: bool) -> tuple[str, ...]:
    """Return the names of a national act or the Union's, if its type, number and date all match."""
    for act in _by_number().get((act_type, number, date[:4]), []):
        is_of_its_issuer = is_of_union == (act.jurisdiction == UNION)
        if is_of_its_issuer and are_near(act.date, date, _MOST_DAYS_TO_PUBLISH):
            return act.names
    return ()


def acts_called(name: str) -> list[PopularAct]:
    """Return the acts that have a name, whatever its case, accents or stops: `c.p.c.`"""
    return _by_name().get(_name_key(name), [])


def is_abbreviation(name: str) -> bool:
    """Return whether a name is like `CPC` or `CRCom`."""
    return name.isalpha() and sum(map(str.isupper, name)) > 1


@cache
def _by_number() -> dict[tuple[str, str, str], list[PopularAct]]:
    acts = defaultdict(list)
    for act in popular_acts():
        acts[act.type, act.number, act.date[:4]].append(act)
    return dict(acts)


@cache
def _by_name() -> dict[str, list[PopularAct]]:
    acts = defaultdict(list)
    for act in popular_acts():
        for key in dict.fromkeys(map(_name_key, act.names)):
            acts[key].append(act)
    return dict(acts)


@lru_cache(maxsize=1024)
def _name_key(name: str) -> str:
    return re.sub(r"\W+", "", fold(name))
