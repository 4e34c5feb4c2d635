"""What the references around a mention say of it, where its own words are not enough.

Mentions are in the order of their texts. `head` is by mention: the passage of its article.
"""

import numpy as np

from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.links.codes import NO_CODE
from lexema.corpus.links.segment_links import Mentions
from lexema.corpus.support.arrays import Array, group, locate, pair_keys, ranges, reduce_runs

NONE = -1
# The most characters from an article to the act that ends its list; and to one with no article.
_LIST_REACH, _ACT_REACH = 120, 40


def next_naming(mentions: Mentions, names_act: Array, rows: Array) -> Array:
    """Return for some mentions the one that ends their list: `o art. 5º, tudo da Lei nº 1`.

    It is the next that names an act, if that is near; or else NONE.
    """
    naming = np.flatnonzero(names_act)
    later = np.append(naming, NONE)[naming.searchsorted(rows, "right")]
    reach = np.where(mentions.first[later] != NO_CODE, _LIST_REACH, _ACT_REACH)
    is_near = mentions.start[later] - mentions.end[rows] <= reach
    return np.where(is_near & (mentions.passage[later] == mentions.passage[rows]), later, NONE)


def sole_acts(head: Array, act: Array, names_act: Array, rows: Array) -> Array:
    """Return for some mentions the only act that their article names, or ABSENT."""
    naming = np.flatnonzero(names_act & np.isin(head, head[rows]))
    order, bounds = group(head[naming])
    named = act[naming[order]]
    least, most = (reduce_runs(each, named, bounds) for each in (np.minimum, np.maximum))
    at, is_found = locate(head[naming[order[bounds[:-1]]]], head[rows])
    sole = np.full(len(rows), ABSENT)
    sole[is_found] = np.where(least == most, least, ABSENT)[at[is_found]]
    return sole


def amendment_years(
    mentions: Mentions, name: Array, head: Array, year: Array, amending: Array, amended: Array
) -> Array:
    """Return by mention the year of the last amendment that wrote it, or 0.

    An amendment wrote it if it has the same reference by name. `name` and `year` are by mention,
    and mention `amending[n]` amends the article `amended[n]`.
    """
    rows = np.flatnonzero(name != NO_CODE)
    numbered = (np.unique(each[rows], return_inverse=True)[1] for each in (name, mentions.first))
    cited = pair_keys(*numbered)
    amending = amending[order := np.argsort(amended)]
    first = amended[order].searchsorted(head[rows])
    sizes = amended[order].searchsorted(head[rows], "right") - first
    # By pair of a row and a mention that amends its article.
    own, amender = np.arange(len(rows)).repeat(sizes), amending[ranges(first, sizes)]
    keys = pair_keys(np.append(head[rows], head[amender]), np.append(cited, cited[own]))
    is_same = np.isin(keys[len(rows) :], keys[: len(rows)])
    years = np.zeros(len(name), np.int64)
    np.maximum.at(years, rows[own[is_same]], year[amender[is_same]])
    return years
