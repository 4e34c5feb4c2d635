"""Widens a query with the synonyms in the collection's thesaurus."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lexema.classifier.terms.term import split_token
from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import And, Node, Or, Phrase, all_of
from lexema.search.query.parser import ParsedQuery
from lexema.search.query.query_words import QueryWord, term_token

MOST_LINKED = 100  # of one kind, looked at for one term
MOST_SYNONYMS = 20  # added to one query


def with_synonyms(node: Node, parsed: ParsedQuery, matcher: Matcher) -> Node:
    """Make each label typed without quotes also find those of its synonyms that the texts use."""
    thesaurus, is_function = matcher.state.thesaurus, matcher.corpus.language.is_function_word
    typed = (words for run in parsed.runs for words in _labels_in(run, thesaurus))
    labels, room = {term_token(words): words for words in typed}, MOST_SYNONYMS
    for token, words in labels.items():
        # `lei` may be short for `lei ordinária`, but it would swamp that query.
        others = [s for s in thesaurus.synonyms(token) if s.token not in split_token(token)]
        phrases = map(Phrase.of_term, others[: MOST_LINKED if room else 0])
        if used := [each for each in phrases if matcher.matches(each).any()][:room]:
            needed = {each.text for each in words if not is_function(each.word.key)}
            forms = {each.text for each in words}
            node = _Widening(forms, needed, used, parsed.is_plain).of(node)
            room -= len(used)
    return node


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
        """Return a node's words, unless they were quoted, marked or given a field."""
        if not isinstance(node, Phrase) or any(slot.is_exact for slot in node.slots):
            return set()
        forms = [slot.form for slot in node.slots]
        # A hyphenated compound is shown in quotes, though typed without.
        is_compound = self.is_plain and str(node) == f'"{"-".join(forms)}"'
        return set(forms) if all(forms) and (node.is_bare or is_compound) else set()


def _labels_in(run: Sequence[QueryWord], thesaurus: Thesaurus) -> Iterator[Sequence[QueryWord]]:
    """Yield from the left the longest label of the thesaurus, or else the next word."""
    start = 0
    while start < len(run) and len(thesaurus.token):
        end = longest = start + 1
        while end < len(run) and thesaurus.token.starting(term_token(run[start:end]) + "_"):
            end += 1
            longest = longest if thesaurus.token.find(term_token(run[start:end])) is None else end
        yield run[start:longest]
        start = longest
