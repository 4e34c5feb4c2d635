"""Chooses, for each of many terms, the sentence in force that best shows it in use.

A good example is a whole sentence of middling length in running text, with few numbers and names,
from an act that others cite. It is never the term's own definition, and seldom another term's
example too.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, starmap
from operator import itemgetter

import numpy as np

from lexema.classifier.terms.term import ParsedTerm
from lexema.corpus.legal.editors_notes import closing_notes_start
from lexema.corpus.legal.line_labels import read_label
from lexema.corpus.links.clauses import LinkKind
from lexema.corpus.segments.segment import TITLE_END, Segment, Zone
from lexema.corpus.support import tables
from lexema.corpus.support.arrays import Array, bounds_of, run_bounds, shifted
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.tokens import Separator
from lexema.search.browse.term_uses import Uses, find_uses
from lexema.search.present.citing import cite
from lexema.search.state.legal_definitions import LegalDefinition
from lexema.search.state.searchable import Searchable

BEST_LENGTH = 24  # words
LONGEST_WHOLE = 100  # words in a sentence that is not cut
MOST_WORDS = 35  # on either side of the term, in one that is
MOST_CHOICES = 6  # for each term
REPEAT_COST = 1.5  # of merit, for each earlier term that has the sentence as its example
LONGEST_LABEL = 6  # bytes in an item's label, such as XXVIII
_CLOSING = re.compile(r"[^\w\s]*")
_AFTER_LABEL = " .-–—)"


@dataclass(frozen=True)
class Example:
    text: str
    citation: str


@dataclass(frozen=True)
class _Choices:
    """Uses of terms that may serve as examples. Tokens are numbered in their segment."""

    term: Array
    merit: Array
    passage: Array
    token: Array
    first: Array  # the first token of its sentence
    end: Array


def find_examples(
    state: Searchable,
    terms: Sequence[ParsedTerm],
    definitions: Sequence[LegalDefinition | None],
    passages: Array,
) -> list[Example | None]:
    """Return an example from some sorted passages for each distinct term that has one."""
    corpus, examples = state.corpus, list[Example | None]([None] * len(terms))
    chooser = _Chooser(state, definitions)
    passages = passages[~state.repeals.is_repealed[passages]]
    if not (parts := [chooser.best_in(uses) for uses in find_uses(corpus, terms, passages)]):
        return examples
    best = _varied(_best_of_each(tables.concatenate(parts), corpus.rank))
    columns = (best.passage, best.term, best.token, best.first, best.end)
    in_order = sorted(zip(*(each.tolist() for each in columns), strict=True))
    for passage, chosen in groupby(in_order, itemgetter(0)):
        view = corpus.passage(passage)
        titled_text, citation = view.titled_text, cite(state, view)
        for _, term, token, first, end in chosen:
            last = token + len(terms[term].keys)
            reach = LONGEST_WHOLE if end - first <= LONGEST_WHOLE else MOST_WORDS
            shown = range(max(first, token - reach), max(last, min(end, last + reach)))
            if text := _wording(view.segment, titled_text, shown, range(first, end)):
                examples[term] = Example(text, citation)
    return examples


class _Chooser:
    def __init__(self, state: Searchable, definitions: Sequence[LegalDefinition | None]) -> None:
        self._corpus = corpus = state.corpus
        self._passage_merit = _passage_merit(state)
        # By term: its definition's act, its passage, and its offsets as tokens have them.
        places = np.full((len(definitions), 4), -1, np.int64)
        for term, each in enumerate(definitions):
            if each:
                title = len(corpus.passage(each.passage).title + TITLE_END)
                act = corpus.act.item(each.passage)
                places[term] = act, each.passage, title + each.start, title + each.end
        self._act, self._passage, self._start, self._end = places.T

    def best_in(self, uses: Uses) -> _Choices:
        segment, term, passage = uses.segment, uses.term, uses.passage
        opens = segment.tokens.separator == int(Separator.BREAK)
        bounds = np.append(np.flatnonzero(opens), len(opens))
        sentence = np.cumsum(opens, dtype=np.int32).take(uses.token) - 1
        merit = _sentence_merit(segment, bounds).take(sentence) + self._passage_merit.take(passage)
        # Another act may use a defined term in another sense.
        merit += 2 * (self._corpus.act.take(passage) == self._act.take(term))
        is_usable = segment.zone.take(uses.token) == int(Zone.BODY)
        near = np.flatnonzero(passage == self._passage.take(term))
        offset, own = segment.tokens.start.take(uses.token[near]), term[near]
        is_usable[near[(offset >= self._start[own]) & (offset < self._end[own])]] = False
        most = np.full(len(self._act), -np.inf)
        np.maximum.at(most, term[is_usable], merit[is_usable])
        kept = np.flatnonzero(is_usable & (merit >= most.take(term) - REPEAT_COST))
        limits = bounds[sentence[kept]], bounds[sentence[kept] + 1]
        choices = _Choices(term[kept], merit[kept], passage[kept], uses.token[kept], *limits)
        return _best_of_each(choices, self._corpus.rank)


def _best_of_each(choices: _Choices, rank: Array) -> _Choices:
    """Keep each term's few best choices, in order. Ties go by the collection's order."""
    order = np.lexsort((choices.token, rank[choices.passage], -choices.merit, choices.term))
    runs = run_bounds(choices.term[order])
    best = runs[:-1].repeat(np.diff(runs))
    is_near = choices.merit[order] >= choices.merit[order[best]] - REPEAT_COST
    return tables.take(choices, order[is_near & (np.arange(len(order)) - best < MOST_CHOICES)])


def _varied(choices: _Choices) -> _Choices:
    """Keep one choice for each term. The terms with the fewest to choose from go first."""
    sentence = list(zip(choices.passage.tolist(), choices.first.tolist(), strict=True))
    merit, taken, kept = choices.merit.tolist(), Counter[tuple[int, int]](), []
    for own in sorted(starmap(range, pairwise(run_bounds(choices.term).tolist())), key=len):
        kept.append(max(own, key=lambda each: merit[each] - REPEAT_COST * taken[sentence[each]]))
        taken[sentence[kept[-1]]] += 1
    return tables.take(choices, np.array(kept, np.int64))


def _passage_merit(state: Searchable) -> Array:
    """Return by passage how fit it is to be quoted."""
    corpus, links = state.corpus, state.links
    live = np.flatnonzero(corpus.is_live)
    merit = np.zeros(len(corpus.rank))
    merit[live] = 0.25 * np.log1p(links.citing_by_act[state.acts.rows_of(live)])
    merit += 2 * np.concatenate([np.diff(s.passage_article.bounds) > 0 for s in corpus.segments])
    # The wording that an amendment quotes is another act's, which may have changed since.
    changes = (links.links.kind != int(LinkKind.CITES)) & ~links.links.is_note
    merit[links.links.passage[changes]] -= 3
    return merit


def _sentence_merit(segment: Segment, bounds: Array) -> Array:
    """Return by sentence how well it reads alone. `bounds` are those of its tokens."""
    tokens, first, size = segment.tokens, bounds[:-1], np.diff(bounds)
    is_capital, is_number = _kinds_of(tokens.forms)
    odd = bounds_of((is_capital | is_number).take(tokens.form))
    odd_share = np.maximum(odd[bounds[1:]] - odd[first] - 2, 0) / size
    opening = tokens.form.take(first)
    is_short = np.diff(tokens.forms.bounds).take(opening) <= LONGEST_LABEL
    is_set_off = tokens.separator.take(first + 1, mode="clip") == int(Separator.PAUSE)
    is_item = is_short & is_set_off & ~is_number.take(opening)
    continues = is_item | ~(is_capital | is_number).take(opening)
    is_followed = shifted(continues, 1, False) & ~np.isin(bounds[1:], tokens.bounds)
    merit: Array = -np.abs(np.log2(size / BEST_LENGTH)) - 6 * odd_share
    merit -= 1.5 * continues + 1.0 * is_followed
    return merit


def _kinds_of(forms: Strings) -> tuple[Array, Array]:
    """Return by form whether it starts with a Latin capital, and whether with a digit."""
    one, two = (forms.utf8.take(forms.bounds[:-1] + n, mode="clip") for n in (0, 1))
    is_accented_capital = (one == "À".encode()[0]) & (two <= "Þ".encode()[1])
    is_capital = ((one >= ord("A")) & (one <= ord("Z"))) | is_accented_capital
    return is_capital, (one >= ord("0")) & (one <= ord("9"))


def _wording(segment: Segment, titled_text: str, shown: range, sentence: range) -> str:
    """Return some tokens of a sentence as they are written, without its label or any notes."""
    tokens, last = segment.tokens, shown[-1]
    start = tokens.start.item(shown.start)
    end = tokens.start.item(last) + len(tokens.forms[tokens.form.item(last)])
    closing = _CLOSING.match(titled_text, end)
    assert closing
    if shown.start > sentence.start:
        text = "… " + titled_text[start : closing.end()]
    else:
        line = titled_text.rfind("\n", 0, start) + 1
        label_end = line + read_label(titled_text[line : closing.end()]).end
        text = titled_text[max(start, label_end) : closing.end()].lstrip(_AFTER_LABEL)
    if "(" in text:
        text = text[: closing_notes_start(text)]
    return " ".join(text.split()) + (" …" if shown.stop < sentence.stop else "")
