"""Acronyms that the texts define: "Cadastro de Pessoas Físicas (CPF)", or with a dash."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lexema.corpus.support.arrays import Array, run_bounds
from lexema.corpus.text.normaliser import fold
from lexema.corpus.text.tokens import Separator
from lexema.search.matching.matcher import Matcher
from lexema.search.query.nodes import And, Node, Or, Phrase
from lexema.search.query.query_words import phrase_of, read_query_words
from lexema.search.results import Acronym
from lexema.search.state.spelling import Speller

MOST_ACRONYMS = 3  # looked up for one query
PASSAGES_READ = 300
PLACES_READ = 40
LONGEST_NAME = 160  # characters
_ACRONYM = r"[A-Z][A-Za-z]?[A-Z]{1,9}|[A-Z][a-z]{3,9}"
_SET_OFF = re.compile(rf"(?:\((?P<bracketed>{_ACRONYM})\)|[-–—] ?(?P<dashed>{_ACRONYM}))$")
_CLAUSE_END = re.compile(r"[.;:()\n]")


def with_acronym_names(node: Node, matcher: Matcher, found: list[Acronym]) -> Node:
    """Make each bare acronym also find its name, and add it to `found`."""
    if isinstance(node, And | Or):
        return replace(node, parts=tuple(with_acronym_names(p, matcher, found) for p in node.parts))
    if not isinstance(node, Phrase) or not node.is_bare or len(found) >= MOST_ACRONYMS:
        return node
    usual = matcher.state.of_text(Speller).usual_form(node.slots[0].keys[0])
    is_capitals = usual.isupper() or (node.text.isupper() and not usual.islower())
    if not (usual.isalpha() and is_capitals and (acronym := find_acronym(matcher, node))):
        return node
    found.append(acronym)
    return Or((node, phrase_of(read_query_words(acronym.name, matcher.corpus.language))))


def with_acronym(node: Node, name: Phrase, matcher: Matcher) -> tuple[Node, list[Acronym]]:
    """Make a query that is a name also find its acronym. Return the new tree, and any acronym."""
    if not (acronym := find_acronym(matcher, name)):
        return node, []
    short = read_query_words(acronym.acronym, matcher.corpus.language)
    # One that is also a common word, as in "Plano de Ação Rural (PAR)", would find too much.
    is_word = matcher.state.of_text(Speller).usual_form(short[0].word.key).islower()
    return (node if is_word else Or((node, phrase_of(short)))), [acronym]


def find_acronym(matcher: Matcher, phrase: Phrase) -> Acronym | None:
    """Return the commonest definition with this word as its acronym, or phrase as its name."""
    acronyms = filter(None, map(_definition, islice(_places(matcher, phrase), PLACES_READ)))
    words = len(phrase.slots)
    found = Counter(each for each in acronyms if words in (1, len(re.findall(r"\w+", each.name))))
    return found.most_common(1)[0][0] if found else None


def _places(matcher: Matcher, phrase: Phrase) -> Iterator[str]:
    """Yield in order the stretches of text that may end with a name and its acronym."""
    corpus, tokens, initial = matcher.corpus, matcher.tokens, fold(phrase.slots[0].form[:1])
    token, passage = _set_off_tokens(matcher, phrase)
    forms = tokens.written(token)
    fitting = {f for f in set(forms) if f[0].lower() == initial and re.fullmatch(_ACRONYM, f)}
    if not fitting:
        return
    starts = tokens.start.take(token)
    for index in np.argsort(corpus.rank[passage], kind="stable")[:PASSAGES_READ].tolist():
        if forms[index] in fitting:
            text = corpus.passage(passage.item(index)).titled_text
            end = starts.item(index) + len(forms[index])
            yield text[max(end - LONGEST_NAME, 0) : end + text.startswith(")", end)]


def _set_off_tokens(matcher: Matcher, phrase: Phrase) -> tuple[Array, Array]:
    """Return the tokens after a bracket or dash that may be the acronym, and their passages.

    Such a token is the word itself, or the one after the name. Only the first passages are read.
    """
    rank, tokens, candidates = matcher.corpus.rank, matcher.tokens, matcher.candidates(phrase)
    token, passage = matcher.find_in_best(phrase, candidates, -rank[candidates], PASSAGES_READ)
    if not len(token):
        return token, passage
    if len(phrase.slots) > 1:
        token = token + len(phrase.slots)
    is_kept = token < tokens.end.take(passage)
    if len(passage) > PASSAGES_READ:
        ranks = np.sort(rank[passage[run_bounds(passage)[:-1]]])
        is_kept &= rank[passage] <= ranks[:PASSAGES_READ][-1]
    token, passage = token[is_kept], passage[is_kept]
    separators = tokens.separator.take(token)
    is_set_off = (separators == int(Separator.HYPHEN)) | (separators == int(Separator.PAUSE))
    return token[is_set_off], passage[is_set_off]


def _definition(text: str) -> Acronym | None:
    if not (match := _SET_OFF.search(text)):
        return None
    acronym = match["bracketed"] or match["dashed"]
    words = _CLAUSE_END.split(text[: match.start()])[-1].split()
    letters = fold(acronym)
    names = [
        " ".join(words[start:])
        for start in range(len(words) - 1)
        if words[start][0].isupper() or acronym.isupper()
    ]
    # The shortest name whose initials have the letters; else one whose words have them inside.
    for spells in _by_initials, _by_letters:
        fitting = [name for name in names if fold(name)[0] == letters[0] and spells(name, letters)]
        if fitting:
            return Acronym(acronym, fitting[-1].strip(' ,"“”'))
    return None


def _by_initials(name: str, letters: str) -> bool:
    initials = [word[0] for word in re.findall(r"\w+", fold(name))]
    long_words = sum(len(word) > 3 for word in name.split())
    return _is_within(letters, "".join(initials)) and long_words <= 2 * len(letters)


def _by_letters(name: str, letters: str) -> bool:
    long_words = [word for word in name.split() if len(word) > 4]
    is_title_case = all(word[0].isupper() for word in long_words)
    fits = is_title_case and 2 <= len(long_words) <= len(letters)
    return fits and _is_within(letters, fold(name))


def _is_within(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
