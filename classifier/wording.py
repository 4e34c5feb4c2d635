"""Features, and tests on them, in plain words."""

from math import exp, floor

from lexema.classifier.contexts import Relation

HEAD_FREQUENCY = "head_frequency"  # the space Φ
RELATIONS = {
    Relation.SUBJECT: "subject of",
    Relation.OBJECT: "object of",
    Relation.VERB_MODIFIER: "prepositional modifier of the verb",
    Relation.NOUN_MODIFIER: "prepositional modifier of the noun",
}
_PLACES = {
    **{place: f"its {place} word" for place in ("first", "last")},
    "second": "its second content word",
    "inner": "an inner word",
}
_NEIGHBOURS = {
    "content": "a content word",
    "article": "an article",
    "of": "“of”",
    "adverb": "an adverb",
    "pause": "a comma or bracket",
    "break": "a sentence break",
}
_CLASSES = {
    "deictic": "points at other text",
    "structure": "names a part of a text",
    "measure": "is a unit or an amount",
    "month": "is a month",
    "currency": "is a currency",
    "definite": "holds a definite article",
    "restrictive": "is a narrowing preposition",
    "is_light_noun": "is a noun common in formulae",
    "is_vague": "is a vague modifier",
    "is_other": "is an adverb or the like",
    "is_person": "is a person's name",
    "is_proper": "is a proper name",
    "is_foreign": "is foreign",
    "is_unlisted": "is not in the lexicon",
    "ends_finite": "ends like a finite verb",
    "ends_agent": "ends like an agent noun",
    "ends_able": "ends like “-able”",
}
_FACTS = {
    "opens_linked": "its second word is a link word",
    "closes_linked": "its last word follows a link word",
    "is_single": "it occurs only once",
    "local_maximum": "SENTA selects it",
}
_COUNTS = {
    "length": "words",
    "hyphens": "hyphens",
    "links": "links between its content words",
    "content_words": "content words",
    "of_words": "words for “of”",
    **{f"{kind}_words": f"{kind}s" for kind in ("article", "preposition", "conjunction", "adverb")},
}
# What is counted, and what was added to it before taking the logarithm.
_LOGARITHMS = {
    "log_tokens": ("words in the collection", 0),
    "log_frequency": ("occurrences", 0),
    "log_passages": ("passages that use it", 0),
    "log_acts": ("acts that use it", 0),
    "log_contexts": ("different surroundings", 0),
    "log_headings": ("uses in headings", 1),
    "log_alone": ("uses on its own", 1),
}
_MEASURES = {
    "expectation": "cohesion of its words",
    "left_entropy": "variety of the words before it",
    "right_entropy": "variety of the words after it",
}
_SHARES = {
    "in_headings": "uses in headings",
    "alone": "uses on its own",
    "left_extended": "uses led in by the same word",
    "right_extended": "uses followed by the same word",
    "left_in_name": "uses that end a longer name",
    "right_in_name": "uses that start a longer name",
    "left_capitalised": "uses with its first word capitalised",
    "right_capitalised": "uses with its last word capitalised",
    "left_plural": "uses with its first word plural",
    "right_plural": "uses with its last word plural",
    "capitalised": "uses with a capital",
    "plural": "uses in the plural",
}


def context_wording(relation: Relation, lemma: str) -> str:
    return f"{RELATIONS[relation]} “{lemma}”"


def context_test(relation: Relation, lemma: str, threshold: float) -> tuple[str, str]:
    """What holds up to the threshold, and what holds above it."""
    return _compared(f"its head as {context_wording(relation, lemma)}", _percent(threshold))


def feature_test(name: str, threshold: float) -> tuple[str, str]:
    """What holds up to the threshold, and what holds above it."""
    if name == HEAD_FREQUENCY:
        return _compared("uses of its head per million words", f"{threshold * 1e6:,.1f}")
    if fact := _fact(name):
        if threshold < 1:
            return f"not so that {fact}", fact
        return _compared(f"times that {fact}", f"{floor(threshold)}")
    return _compared(*_quantity(name, threshold, is_limit=True))


def feature_value(name: str, value: float) -> str:
    if fact := _fact(name):
        return fact if value else f"not so that {fact}"
    return ": ".join(_quantity(name, value, is_limit=False))


def _fact(name: str) -> str | None:
    """The statement that a yes-or-no feature makes."""
    place, _, of_word = name.partition("_")
    if place not in _PLACES:
        return _FACTS.get(name)
    verb, _, kind = of_word.replace("_", " ").partition(" ")
    if of_word not in _CLASSES and verb in ("is", "ends"):
        article = "an" if kind[0] in "aeiou" else "a"
        return f"{_PLACES[place]} {'is' if verb == 'is' else 'ends like'} {article} {kind}"
    return f"{_PLACES[place]} {_CLASSES[of_word]}" if of_word in _CLASSES else None


def _quantity(name: str, value: float, is_limit: bool) -> tuple[str, str]:
    place, _, rest = name.partition("_")
    whole = floor if is_limit else round
    if place in _PLACES:
        what, amount = _quantity(rest, value, is_limit)
        first, _, others = what.partition(" ")
        return f"{first} of {_PLACES[place]} {others}".rstrip(), amount
    if name in _COUNTS:
        return _COUNTS[name], f"{whole(value)}"
    if name in _LOGARITHMS:
        what, added = _LOGARITHMS[name]
        # A limit between 2 and 8 may be stored as a hair under log(4).
        return what, f"{whole(exp(value) + 1e-4) - added:,}"
    if name in _MEASURES:
        return _MEASURES[name], f"{value:.2f}"
    what = _SHARES.get(name) or f"uses {place} {_NEIGHBOURS.get(rest, f'a {rest}')}"
    return what, _percent(value)


def _compared(what: str, limit: str) -> tuple[str, str]:
    return f"{what} ≤ {limit}", f"{what} > {limit}"


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.1 or not share else f"{float(f'{100 * share:.2g}'):g}%"
