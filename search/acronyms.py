"""Acronyms that the texts define: "Cadastro de Pessoas Físicas (CPF)", or with a dash."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.normaliser import fold
from lexema.corpus.segment import TITLE_END
from lexema.corpus.tokens import Join
from lexema.search.matcher import Matcher
from lexema.search.nodes import Phrase
from lexema.search.results import Acronym
from lexema.search.scoring import top

PASSAGES_READ = 300
PLACES_READ = 40
LONGEST_NAME = 160
_ACRONYM = r"[A-Z][A-Za-z]?[A-Z]{1,9}|[A-Z][a-z]{3,9}"
_DEFINITION = re.compile(
    rf"(?P<name>[^.;:()\n]+?) ?(?:\((?P<bracketed>{_ACRONYM})\)|[-–—] ?(?P<dashed>{_ACRONYM}))$"
)


def find_acronym(matcher: Matcher, phrase: Phrase) -> Acronym | None:
    """The commonest definition that has this word as its acronym, or this phrase as its name."""
    is_name = len(phrase.slots) > 1
    found = Counter(filter(None, map(_definition, _places(matcher, phrase, is_name))))
    if is_name:
        words = len(phrase.slots)
        found = Counter(
            {a: n for a, n in found.items() if len(re.findall(r"\w+", a.name)) == words}
        )
    return found.most_common(1)[0][0] if found else None


def _places(matcher: Matcher, phrase: Phrase, is_name: bool) -> Iterator[str]:
    """Stretches of text that end with what may be an acronym after its name."""
    library = matcher.library
    passages = np.flatnonzero(matcher.matches(phrase))
    if not len(passages):
        return
    chosen: Array = top(np.zeros(len(passages)), library.rank[passages], PASSAGES_READ)
    excerpt = matcher.excerpt(passages[np.sort(chosen)])
    spans = excerpt.spans(phrase)
    acronyms = spans.end[spans.end < len(excerpt.join)] if is_name else spans.start
    acronyms = acronyms[excerpt.join[acronyms] <= int(Join.PAUSE)]
    acronyms = acronyms[excerpt.join[acronyms] != int(Join.SPACE)]
    owner = excerpt.owner(acronyms)
    for index in np.argsort(library.rank[excerpt.passages[owner]], kind="stable")[:PLACES_READ]:
        segment, own = library.find(excerpt.passages.item(owner[index]))
        token = segment.tokens.bounds[own] + acronyms[index] - excerpt.bounds[owner[index]]
        end = segment.tokens.start[token] + len(
            segment.tokens.forms[segment.tokens.form.item(token)]
        )
        text = segment.passage_title[own] + TITLE_END + segment.passage_text[own]
        yield text[max(end - LONGEST_NAME, 0) : end + text.startswith(")", end)]


def _definition(text: str) -> Acronym | None:
    if not (match := _DEFINITION.search(text)):
        return None
    acronym, words = match["bracketed"] or match["dashed"], match["name"].split()
    letters = fold(acronym)
    names = [
        " ".join(words[start:])
        for start in range(len(words) - 1)
        if words[start][0].isupper() or acronym.isupper()
    ]
    # The shortest name whose initials have the letters; else one whose words have them inside.
    for spells in _by_initials, _by_letters:
        if fitting := [
            name for name in names if fold(name)[0] == letters[0] and spells(name, letters)
        ]:
            return Acronym(acronym, fitting[-1].strip(' ,"“”'))
    return None


def _by_initials(name: str, letters: str) -> bool:
    initials = [word[0] for word in re.findall(r"\w+", fold(name))]
    long_words = sum(len(word) > 3 for word in name.split())
    return _is_within(letters, "".join(initials)) and long_words <= 2 * len(letters)


def _by_letters(name: str, letters: str) -> bool:
    long_words = [word for word in name.split() if len(word) > 4]
    is_title_case = all(word[0].isupper() for word in long_words)
    return (
        is_title_case and 2 <= len(long_words) <= len(letters) and _is_within(letters, fold(name))
    )


def _is_within(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)
