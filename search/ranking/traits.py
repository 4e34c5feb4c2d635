"""Works out each passage's standing when the collection is built."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import filterfalse

import numpy as np

from lexema.classifier.terms.definition_table import DefinitionTable
from lexema.corpus.definitions.segment_definitions import Scope
from lexema.corpus.legal.patterns import law_pattern
from lexema.corpus.legal.popular_names import acts_called, is_abbreviation
from lexema.corpus.links.act_directory import ABSENT
from lexema.corpus.links.clauses import LinkKind
from lexema.corpus.links.link_table import LinkTable
from lexema.corpus.register.act_table import ActTable
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.segment import Segment, Zone
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of, group, owners, pair_keys, reduce_runs
from lexema.corpus.support.tables import Strings, number_strings
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import Separator
from lexema.search.ranking.weights import TRAITS
from lexema.search.state.standing import Names, Standing

LATELY = 0.2  # the newest share of the acts, whose citations show that an act is still in use
CLOSING_REACH = 80  # characters from an article's start, within which a closing formula begins
USUAL_FIGURES = 0.15  # the share of numbers among the words of prose, with its labels and dates
SMALLEST_CODE = 40  # articles
USUAL_LENGTH = 100  # words of an article
NARROW_DEFINITION = 0.5  # the strength of one that holds only for a division or a provision


@dataclass(frozen=True)
class SegmentTraits:
    """What a segment's own text shows. The arrays are by passage."""

    is_article: Array
    is_closing: Array
    figures: Array  # the share of its words that are numbers
    headings: Names


def read_traits(segment: Segment, language: Language) -> SegmentTraits:
    tokens, texts = segment.tokens, segment.passage_text.unpacked()
    is_article = np.diff(segment.passage_article.bounds) > 0
    closing = law_pattern("{final_formulas}").search  # much quicker than ignoring case
    is_closing = np.zeros(len(is_article), bool)
    articles = np.flatnonzero(is_article).tolist()
    openings = (texts[each][:CLOSING_REACH].lower() for each in articles)
    is_closing[articles] = list(map(bool, map(closing, openings)))
    is_number = np.array([key[:1].isdigit() for key in tokens.words], bool)
    numbers = np.diff(bounds_of(is_number[tokens.word])[tokens.bounds])
    figures = numbers / np.maximum(np.diff(tokens.bounds), 1)
    return SegmentTraits(is_article, is_closing, figures, _headings(segment, language))


def build_standing(
    corpus: Corpus, shares: Sequence[SegmentTraits], links: LinkTable, defined: DefinitionTable
) -> Standing:
    acts, size = ActTable(corpus), len(corpus.rank)
    live = np.flatnonzero(corpus.is_live)
    act = np.zeros(size, np.int64)
    act[live] = acts.rows_of(live)
    is_article, is_closing, figures = (
        np.concatenate([np.zeros(0, bool), *(getattr(each, name) for each in shares)])
        for name in ("is_article", "is_closing", "figures")
    )

    def of_act(by_act: Array) -> Array:
        return np.pad(by_act, (0, 1))[act]  # with no act left, dead passages still have row 0

    is_counted = is_article & corpus.is_current & corpus.chunks.is_first
    by_act = np.bincount(act[is_counted], minlength=len(acts))
    articles, (citing_bounds, citing) = of_act(by_act), _citing(corpus, links)
    traits = {
        "cited_act": np.log1p(of_act(links.citing_by_act)),
        "cited_lately": np.log1p(of_act(_citing_lately(corpus, acts, links))),
        "cited_article": np.log1p(links.citing_by_passage[corpus.chunks.first]),
        "act_size": np.log1p(articles),
        "length": np.log1p(corpus.lengths / USUAL_LENGTH) * (articles > 1),
        "superseded": of_act(_is_superseded(acts, by_act)),
        "amends": _amends(corpus, links),
        "closing": is_closing,
        "not_article": ~is_article & (articles > 0),
        "figures": np.maximum(figures - USUAL_FIGURES, 0) * ~is_article,
    }
    rows = np.array([traits[name] for name in TRAITS], np.float16)
    exponent = sum(
        weight * row.astype(float) for weight, row in zip(TRAITS.values(), rows, strict=True)
    )
    headings = _joined([each.headings for each in shares], corpus.bounds)
    factor = np.exp(exponent).astype(np.float32)
    order = _order_in_acts(corpus, acts)
    return Standing(rows, factor, *order, citing_bounds, citing, headings, _defined(defined))


def _headings(segment: Segment, language: Language) -> Names:
    tokens = segment.tokens
    token = np.flatnonzero(segment.zone == int(Zone.HEADING))
    line = np.cumsum(tokens.separator[token] >= int(Separator.BREAK))
    words, word = np.unique(tokens.word[token], return_inverse=True)
    keys = list(tokens.words.take(words))
    is_content = np.array([not language.is_function_word(key) for key in keys], bool)[word]
    token, line, word = token[is_content], line[is_content], word[is_content]
    passage = tokens.bounds.searchsorted(token, "right") - 1
    return _names(keys, word, passage, 1 / np.bincount(line)[line])


def _defined(table: DefinitionTable) -> Names:
    places = table.places
    is_narrow = (places.scope >= int(Scope.DIVISION)) | places.is_quoted
    strength = np.where(is_narrow, NARROW_DEFINITION, 1)
    return _names(list(table.tokens), owners(table.bounds), places.passage, strength)


def _joined(shares: Sequence[Names], first_passages: Array) -> Names:
    tokens, ids = number_strings([token for each in shares for token in each.tokens])
    starts = bounds_of([len(each.tokens) for each in shares])
    none = np.zeros(0, np.int64)
    token = [ids[start + owners(each.bounds)] for each, start in zip(shares, starts, strict=False)]
    passage = [each.passage + first for each, first in zip(shares, first_passages, strict=False)]
    strength = [each.strength for each in shares]
    return _names(tokens, *(np.concatenate([none, *each]) for each in (token, passage, strength)))


def _names(tokens: list[str], token: Array, passage: Array, strength: Array) -> Names:
    """Keep the strongest row of each token and passage. `token` indexes the sorted `tokens`."""
    order, bounds = group(pair_keys(token, passage))
    first = order[bounds[:-1]]
    return Names(
        Strings.of(tokens),
        bounds_of(np.bincount(token[first], minlength=len(tokens))),
        passage[first].astype(np.int32),
        reduce_runs(np.maximum, strength[order], bounds).astype(np.float32),
    )


def _order_in_acts(corpus: Corpus, acts: ActTable) -> tuple[Array, Array, Array, Array]:
    """Return Standing's `opening`, `act_length`, `place` and `in_order`."""
    live = np.flatnonzero(corpus.is_live)
    copy = acts.holdings.copy[live]
    in_order = live[np.lexsort([corpus.rank[live], copy])].astype(np.int32)
    opening, length, place = np.zeros((3, len(corpus.rank)), np.int32)
    opening[live], length[live] = acts.holdings.first[copy], np.bincount(copy)[copy]
    place[in_order] = np.arange(len(live))
    return opening, length, place, in_order


def _citing_lately(corpus: Corpus, acts: ActTable, table: LinkTable) -> Array:
    """Return by act how many of the collection's newest acts link to it."""
    dates = corpus.date[acts.holdings.first[acts.leading]]
    since = np.quantile(dates, 1 - LATELY, method="lower") if len(dates) else 0
    links = table.links
    is_counted = ~links.is_note & corpus.is_current[links.passage] & (links.target_act != ABSENT)
    is_counted &= (corpus.date[links.passage] >= since) & (links.source_act != links.target_act)
    links = tables.take(links, is_counted)
    distinct = np.unique(pair_keys(links.target_act, links.source_act), return_index=True)[1]
    return np.bincount(links.target_act[distinct], minlength=len(acts))


def _citing(corpus: Corpus, table: LinkTable) -> tuple[Array, Array]:
    """Return Standing's `citing_bounds` and `citing`."""
    links = table.links
    is_kept = (links.kind == int(LinkKind.CITES)) & ~links.is_note & (links.target != ABSENT)
    is_kept &= corpus.is_current[links.passage] & (links.source != links.target)
    target, passage = links.target[is_kept], links.passage[is_kept]
    distinct = np.unique(pair_keys(target, corpus.rank[passage]), return_index=True)[1]
    bounds = bounds_of(np.bincount(target[distinct], minlength=len(corpus.rank)))
    return bounds.astype(np.int32), passage[distinct].astype(np.int32)


def _is_superseded(acts: ActTable, articles: Array) -> Array:
    """Return by act whether it is a well-known code, whose name a later one here has taken."""
    namesakes = defaultdict(list)
    for row in np.flatnonzero(articles >= SMALLEST_CODE).tolist():
        act = acts.identity(row)
        for known in acts_called(act.name):
            if (known.type, known.number, known.date[:4]) == (act.type, act.number, act.date[:4]):
                for name in filterfalse(is_abbreviation, known.names):
                    namesakes[known.jurisdiction, name].append((known.date, row))
    is_superseded = np.zeros(len(acts), bool)
    for dated in namesakes.values():
        is_superseded[[row for date, row in dated if date < max(dated)[0]]] = True
    return is_superseded


def _amends(corpus: Corpus, table: LinkTable) -> Array:
    """Return by passage whether its own words amend or revoke another act."""
    links, amends = table.links, np.zeros(len(corpus.rank), bool)
    is_change = (links.kind != int(LinkKind.CITES)) & ~links.is_note
    amends[links.source[is_change & (links.source_act != links.target_act)]] = True
    return amends.take(corpus.chunks.first)
