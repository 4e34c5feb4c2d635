"""The ranking signals that need only postings: words, terms, citations and refinements."""

from functools import reduce

import numpy as np

from lexema.corpus.support.arrays import Array
from lexema.corpus.text.normaliser import spelling
from lexema.indexer.schema import FORM, TERMS, TEXT
from lexema.search.budget import Cost
from lexema.search.query.nodes import Citation, Near, Phrase
from lexema.search.ranking.query_reading import scored_clauses, terms_in
from lexema.search.ranking.scoring import Scoring
from lexema.search.state.bm25 import top

OTHER_FORM_WEIGHT = 0.9  # an inflection or spelling other than the one typed
MOST_LIFTED = 3  # of the articles that a long text cites


def score_words(scoring: Scoring) -> None:
    """Add the BM25 score of each word, phrase, proximity, citation and term in the query."""
    if scoring.words:
        for name, by_passage in scoring.words.parts.items():
            scoring.add(name, by_passage.take(scoring.passages))
    elif scoring.clauses:
        clauses = scored_clauses(scoring.query.node)
        scoring.add("words", reduce(np.add, (_clause_scores(scoring, each) for each in clauses)))
        if tokens := dict.fromkeys(terms_in(scoring.query.runs, scoring.state.glossary)):
            lists = (scoring.matcher.read(TERMS, [token]) for token in tokens)
            scoring.add("terms", reduce(np.add, map(scoring.bm25, lists)))
    scoring.has_word = scoring.scores > 0


def put_typed_form_first(scoring: Scoring) -> None:
    """Lower a lone word's other forms below all the hits that have it as typed."""
    if len(scoring.clauses) != 1 or (others := scoring.other_forms.get(scoring.clauses[0])) is None:
        return
    scores = scoring.scores
    if len(others) < len(scores) and (lowered := scores.take(others)).any():
        scores[others] = np.inf
        scores[others] = lowered * min(1, 0.99 * scores.min() / lowered.max())


def choose_chunks(scoring: Scoring) -> None:
    """Choose each long hit's best chunk. One without a word of the query earns nothing."""
    scoring.scores *= scoring.has_word
    chunks = scoring.state.corpus.chunks
    if len(cut := chunks.is_cut.take(scoring.passages).nonzero()[0]) > 1:
        merit = scoring.scores[cut] + (scoring.refinement_scores[cut] if scoring.refinements else 0)
        wholes = chunks.first.take(scoring.passages.take(cut))
        order = np.lexsort((-merit, wholes))  # which leaves `wholes` as they are
        scoring.hidden = cut.take(order[1:].compress(wholes[1:] == wholes[:-1]))


def put_empty_last(scoring: Scoring) -> None:
    """Lower the articles with no text, whose short length would favour them, below all others."""
    if not scoring.state.includes_revoked:
        return
    is_empty, scores = scoring.state.corpus.is_empty.take(scoring.passages), scoring.scores
    if highest := scores[is_empty].max(initial=0):
        least = scores[~is_empty & (scores > 0)].min(initial=np.inf)
        scores[is_empty] *= min(1, 0.99 * least / highest)


def put_cited_first(scoring: Scoring) -> None:
    """List what the query cites, in the order cited; then what amends it; then what cites it.

    Beside other words, the words rank a cited act's passages. A long text keeps its best
    hit first, and only a few of its articles are lifted to follow that.
    """
    citations = [each for each in scoring.clauses if isinstance(each, Citation)]
    if not (cited := [(each, each.targets) for each in citations if each.targets]):
        return
    matcher, passages, scores = scoring.matcher, scoring.passages, scoring.scores
    matcher.budget.spend(Cost.PICK, 3 * len(cited) * len(passages))
    is_alone = len(citations) == len(scoring.clauses)
    is_long = not is_alone and scoring.query.parsed.is_long
    step, tier = scores.max() + 1, np.zeros(len(passages))
    for citation, targets in () if is_long else cited:
        is_cited, is_amending, is_citing = (matcher.matches(n)[passages] for n in targets[:3])
        if is_alone or citation.is_pinpoint:
            tier += np.select([is_cited, is_amending, is_citing], [3, 2, 1])
        else:
            tier += 3 * is_cited
    scores += step * tier
    listed = [targets.cited.passages for each, targets in cited if is_alone or each.is_pinpoint]
    if listed and len(order := np.concatenate(listed)):
        corpus = scoring.state.corpus
        if is_long:
            order = np.append(passages[top(scores, corpus.rank, passages, 1)], order[:MOST_LIFTED])
        place = np.zeros(len(corpus.rank))
        place[corpus.chunks.first[order[::-1]]] = np.arange(1, len(order) + 1) / len(order)
        own = place[corpus.chunks.first[passages]]
        scores[own > 0] = step * (tier.max() + 1 + own[own > 0])


def score_refinements(scoring: Scoring) -> None:
    if scoring.refinements:
        scoring.scores += scoring.refinement_scores


def _clause_scores(scoring: Scoring, clause: Phrase | Near) -> Array:
    """Return a clause's BM25 scores, which are lower for a word's other forms."""
    read, scores = scoring.matcher.read, scoring.bm25(scoring.matcher.postings(clause))
    slot = clause.slots[0] if isinstance(clause, Phrase) and len(clause.slots) == 1 else None
    if not slot or not slot.keys or slot.is_exact:
        return scores
    is_as_typed = read(FORM, [spelling(slot.form)]).has(scoring.passages)
    if len(slot.keys) > 1:
        is_as_typed &= read(TEXT, slot.keys[:1]).has(scoring.passages)
    others = scoring.other_forms[clause] = (~is_as_typed).nonzero()[0]
    scores[others] *= OTHER_FORM_WEIGHT
    return scores
