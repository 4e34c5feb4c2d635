"""What a thesaurus adds to a search: synonyms to the query, and linked terms to its suggestions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lexema.classifier.terms.term import (
    ParsedTerm,
    check_term,
    join_token,
    read_term,
    read_terms,
    split_token,
)
from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import And, Node, Or, Phrase, all_of
from lexema.search.query.parser import Reading
from lexema.search.query.query_words import QueryWord
from lexema.search.results import Suggestion
from lexema.search.state.searchable import Searchable

MOST_LINKED = 100  # of one kind, looked at for one term
MOST_SYNONYMS = 20  # added to one query


def with_synonyms(node: Node, reading: Reading, state: Searchable, matcher: Matcher) -> Node:
    """Each label typed without quotes also finds those of its synonyms that the texts use."""
    room, is_minor = MOST_SYNONYMS, state.corpus.language.is_function_word
    labels = {_token(w): w for run in reading.runs for w in _labels_in(run, state.thesaurus)}
    for token, words in labels.items():
        # `lei` may be short for `lei ordinária`, but it would swamp that query.
        others = [s for s in state.thesaurus.synonyms(token) if s.token not in split_token(token)]
        phrases = map(Phrase.of_term, others[: MOST_LINKED if room else 0])
        if used := [each for each in phrases if matcher.matches(each).any()][:room]:
            needed = {each.text for each in words if not is_minor(each.word.key)}
            forms = {each.text for each in words}
            node = _Widening(forms, needed, used, reading.is_plain).of(node)
            room -= len(used)
    return node


def read_refinement(text: str, state: Searchable) -> ParsedTerm:
    """A thesaurus's narrower term may be a single word."""
    term = read_term(text, state.corpus.language)
    is_label = state.thesaurus.token.find(term.token) is not None
    return term if is_label else check_term(text, state.corpus.language)


def linked_terms(
    state: Searchable, reading: Reading, refinements: Sequence[ParsedTerm]
) -> tuple[list[ParsedTerm], list[ParsedTerm]]:
    """Narrower and broader than the last refinement, or else than the query."""
    searched = _token(reading.runs[0]) if len(reading.runs) == 1 else ""
    token = refinements[-1].token if refinements else searched
    same = {term.token for term in (*refinements, *state.thesaurus.synonyms(token))}

    def offered(terms: list[ParsedTerm]) -> list[ParsedTerm]:
        """Single words and validated terms: a rejection holds against a thesaurus too."""
        return [
            term
            for term in terms
            if term.token not in same
            and ("_" not in term.token or state.glossary.token.find(term.token) is not None)
        ][:MOST_LINKED]

    return offered(state.thesaurus.narrower(token)), offered(state.thesaurus.broader(token))


def linked_first(
    linked: list[Suggestion], others: list[Suggestion], state: Searchable, limit: int
) -> list[Suggestion]:
    """Those with hits, most first; then the suggestions that the words themselves give."""
    if not linked:
        return others
    offered = [*sorted((each for each in linked if each.count), key=lambda s: -s.count), *others]
    terms = read_terms((each.term for each in offered), state.corpus.language)
    first: dict[str, Suggestion] = {}
    for term, each in zip(terms, offered, strict=True):
        first.setdefault(term.token, each)
    return list(first.values())[: limit or None]


@dataclass(frozen=True)
class _Widening:
    """Turns the words of a label, where they stand together, into "those, or a synonym"."""

    forms: set[str]
    needed: set[str]  # the parser drops function words
    synonyms: list[Phrase]
    is_plain: bool

    def of(self, node: Node) -> Node:
        parts = node.parts if isinstance(node, And) and node.is_implicit else (node,)
        own = [part for part in parts if (bare := self._bare(part)) and bare <= self.forms]
        if own and self.needed <= set().union(*map(self._bare, own)):
            either = Or((all_of(own, is_implicit=True), *self.synonyms))
            return all_of([either if part in own else part for part in parts], is_implicit=True)
        if isinstance(node, And | Or):
            return replace(node, parts=tuple(map(self.of, node.parts)))
        return node

    def _bare(self, node: Node) -> set[str]:
        """A node's words, unless they were quoted, marked or given a field."""
        if not isinstance(node, Phrase) or any(slot.is_exact for slot in node.slots):
            return set()
        forms = [slot.form for slot in node.slots]
        # A hyphenated compound is shown in quotes, though typed without.
        is_compound = self.is_plain and str(node) == f'"{"-".join(forms)}"'
        return set(forms) if all(forms) and (str(node) == forms[0] or is_compound) else set()


def _labels_in(run: Sequence[QueryWord], thesaurus: Thesaurus) -> Iterator[Sequence[QueryWord]]:
    """From the left: the longest label, or else the next word."""
    start = 0
    while start < len(run) and len(thesaurus.token):
        end = longest = start + 1
        while end < len(run) and thesaurus.token.starting(_token(run[start:end]) + "_"):
            end += 1
            longest = longest if thesaurus.token.find(_token(run[start:end])) is None else end
        yield run[start:longest]
        start = longest


def _token(words: Sequence[QueryWord]) -> str:
    return join_token([each.word.key for each in words])
