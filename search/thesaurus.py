"""The links of imported thesauri: synonyms widen a query, and a hierarchy leads on from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexema.classifier.terms import TypedTerm, join_token
from lexema.classifier.thesaurus import Thesaurus
from lexema.search.matcher import Matcher
from lexema.search.nodes import And, Node, Or, Phrase, all_of
from lexema.search.typed import Typed

MOST_LINKED = 50  # of one kind, looked at for one term
MOST_SYNONYMS = 20  # added to one query


def token_of(words: Sequence[Typed]) -> str:
    return join_token([each.word.key for each in words])


def with_synonyms(
    node: Node, runs: Sequence[Sequence[Typed]], thesaurus: Thesaurus, matcher: Matcher
) -> Node:
    """Each label typed without quotes also finds those of its synonyms that the texts use."""
    room = MOST_SYNONYMS
    for words, synonyms in (each for run in runs for each in _labels_in(run, thesaurus)):
        phrases = (Phrase.of_term(each) for each in synonyms[:MOST_LINKED] if room)
        used = [each for each in phrases if matcher.matches(each).any()][:room]
        is_minor = matcher.library.language.is_function_word
        needed = {each.text for each in words if not is_minor(each.word.key)}
        node = _widened(node, {each.text for each in words}, needed, used) if used else node
        room -= len(used)
    return node


def _labels_in(
    run: Sequence[Typed], thesaurus: Thesaurus
) -> Iterator[tuple[Sequence[Typed], list[TypedTerm]]]:
    """From the left, the longest labels, with their synonyms."""
    start = 0
    while start < len(run) and len(thesaurus.token):
        end = longest = start + 1
        while end < len(run) and thesaurus.token.starting(token_of(run[start:end]) + "_"):
            end += 1
            longest = longest if thesaurus.token.find(token_of(run[start:end])) is None else end
        if synonyms := thesaurus.synonyms(token_of(run[start:longest])):
            yield run[start:longest], synonyms
        start = longest


def _widened(node: Node, forms: set[str], needed: set[str], synonyms: list[Phrase]) -> Node:
    """With the bare words of a label, where they stand together, or else its synonyms."""
    parts = node.parts if isinstance(node, And) and node.is_implicit else (node,)
    own = [part for part in parts if (bare := _bare_forms(part)) and bare <= forms]
    if own and needed <= set().union(*map(_bare_forms, own)):
        either = Or((all_of(own, is_implicit=True), *synonyms))
        return all_of([either if part in own else part for part in parts], is_implicit=True)
    if isinstance(node, And | Or):
        return replace(node, parts=tuple(_widened(p, forms, needed, synonyms) for p in node.parts))
    return node


def _bare_forms(node: Node) -> set[str]:
    """None, if the words were quoted, marked or given a field."""
    if not isinstance(node, Phrase) or any(slot.is_exact for slot in node.slots):
        return set()
    forms = [slot.form for slot in node.slots]
    # A hyphenated compound is shown in quotes, though typed without.
    is_bare = str(node) == forms[0] or (len(forms) > 1 and str(node) == f'"{"-".join(forms)}"')
    return set(forms) if is_bare else set()
