"""The tests of a decision tree, as sentences.

Each test has a pair: what holds up to its threshold, and what holds above it.
"""

from math import exp, floor

from lexema.classifier.explain.wording import HEAD_FREQUENCY, Message, say
from lexema.classifier.features.contexts import Relation

_SUBJECTS = {
    "phrase": "The phrase",
    "first": "Its first word",
    "second": "Its second content word",
    "last": "Its last word",
    "inner": "An inner word",
}
_LOGS_OF_ONE_MORE = "log_headings", "log_alone"  # as these counts can be 0
_NO_INNER_WORD = "No inner word"
_SEVERAL = (
    "Fewer than %(number)s inner words meet this test: %(test)s",
    "At least %(number)s inner words meet this test: %(test)s",
)
# What a word is.
_CLASSES = {
    "is_noun": ("%(subject)s is not a noun", "%(subject)s is a noun"),
    "is_light_noun": (
        "%(subject)s is not a general noun, as in set phrases",
        "%(subject)s is a general noun, as in set phrases",
    ),
    "is_adjective": ("%(subject)s is not an adjective", "%(subject)s is an adjective"),
    "is_noun_or_adjective": (
        "%(subject)s is not both a noun and an adjective",
        "%(subject)s is both a noun and an adjective",
    ),
    "is_vague": ("%(subject)s is not a vague modifier", "%(subject)s is a vague modifier"),
    "is_classifying_participle": (
        "%(subject)s is not a participle that names a kind",
        "%(subject)s is a participle that names a kind",
    ),
    "is_participle": ("%(subject)s is not a participle", "%(subject)s is a participle"),
    "is_verb": ("%(subject)s is not a verb", "%(subject)s is a verb"),
    "is_infinitive": ("%(subject)s is not an infinitive", "%(subject)s is an infinitive"),
    "is_noun_or_verb": (
        "%(subject)s is not both a noun and a verb",
        "%(subject)s is both a noun and a verb",
    ),
    "is_other": (
        "%(subject)s is not an adverb or the like",
        "%(subject)s is an adverb or the like",
    ),
    "is_person": ("%(subject)s is not a person's name", "%(subject)s is a person's name"),
    "is_proper": ("%(subject)s is not a proper name", "%(subject)s is a proper name"),
    "is_foreign": ("%(subject)s is not foreign", "%(subject)s is foreign"),
    "is_unlisted": (
        "%(subject)s is not unknown to the lexicon",
        "%(subject)s is unknown to the lexicon",
    ),
    "measure": ("%(subject)s is not a unit or an amount", "%(subject)s is a unit or an amount"),
    "month": ("%(subject)s is not a month", "%(subject)s is a month"),
    "currency": ("%(subject)s is not a currency", "%(subject)s is a currency"),
    "structure": (
        "%(subject)s is not the name of a part of a text",
        "%(subject)s is the name of a part of a text",
    ),
    "deictic": (
        "%(subject)s is not a reference to other text",
        "%(subject)s is a reference to other text",
    ),
    "restrictive": (
        "%(subject)s is not a narrowing preposition",
        "%(subject)s is a narrowing preposition",
    ),
    "definite": ("%(subject)s holds no definite article", "%(subject)s holds a definite article"),
    "ends_finite": (
        "%(subject)s does not end like a conjugated verb",
        "%(subject)s ends like a conjugated verb",
    ),
    "ends_gerund": ("%(subject)s does not end like a gerund", "%(subject)s ends like a gerund"),
    "ends_adverb": ("%(subject)s does not end like an adverb", "%(subject)s ends like an adverb"),
    "ends_infinitive": (
        "%(subject)s does not end like an infinitive",
        "%(subject)s ends like an infinitive",
    ),
    "ends_participle": (
        "%(subject)s does not end like a participle",
        "%(subject)s ends like a participle",
    ),
    "ends_noun": ("%(subject)s does not end like a noun", "%(subject)s ends like a noun"),
    "ends_agent": (
        "%(subject)s does not end like an agent noun",
        "%(subject)s ends like an agent noun",
    ),
    "ends_adjective": (
        "%(subject)s does not end like an adjective",
        "%(subject)s ends like an adjective",
    ),
    "ends_able": (
        "%(subject)s does not end like an adjective in “-able”",
        "%(subject)s ends like an adjective in “-able”",
    ),
    "ends_present_participle": (
        "%(subject)s does not end like a present participle",
        "%(subject)s ends like a present participle",
    ),
}
# Yes or no, and counts that are tested for their least value.
_FACTS = {
    "opens_linked": ("Its second word is not a link word", "Its second word is a link word"),
    "closes_linked": (
        "No link word comes just before its last word",
        "A link word comes just before its last word",
    ),
    "log_frequency": ("%(subject)s occurs only once", "%(subject)s occurs more than once"),
    "log_passages": ("It occurs in only one passage", "It occurs in several passages"),
    "log_acts": ("It occurs in only one act", "It occurs in several acts"),
    "log_contexts": ("It occurs in only one context", "It occurs in several contexts"),
    "is_single": ("It occurs more than once", "It occurs only once"),
    "local_maximum": ("SENTA does not select it", "SENTA selects it"),
    "hyphens": ("It has no hyphen", "It has a hyphen"),
    "links": ("It has no link word", "It has a link word"),
    "of_words": ("It has no “of”", "It has an “of”"),
    "article_words": ("It has no article", "It has an article"),
    "preposition_words": (
        "It has no preposition, apart from “of”",
        "It has a preposition other than “of”",
    ),
    "conjunction_words": ("It has no conjunction", "It has a conjunction"),
    "adverb_words": ("It has no adverb", "It has an adverb"),
    "log_headings": ("It is in no heading", "It is in a heading"),
    "log_alone": (
        "It never stands alone between punctuation marks",
        "It sometimes stands alone between punctuation marks",
    ),
}
# The number is at least 2. Features named log_ are logarithms of counts.
_COUNTS = {
    "length": ("It has fewer than %(number)s words", "It has at least %(number)s words"),
    "content_words": (
        "It has fewer than %(number)s content words",
        "It has at least %(number)s content words",
    ),
    "hyphens": ("It has fewer than %(number)s hyphens", "It has at least %(number)s hyphens"),
    "links": (
        "It has fewer than %(number)s links between its content words",
        "It has at least %(number)s links between its content words",
    ),
    "of_words": (
        "It has “of” fewer than %(number)s times",
        "It has “of” at least %(number)s times",
    ),
    "article_words": (
        "It has fewer than %(number)s articles",
        "It has at least %(number)s articles",
    ),
    "preposition_words": (
        "It has fewer than %(number)s prepositions other than “of”",
        "It has at least %(number)s prepositions other than “of”",
    ),
    "conjunction_words": (
        "It has fewer than %(number)s conjunctions",
        "It has at least %(number)s conjunctions",
    ),
    "adverb_words": ("It has fewer than %(number)s adverbs", "It has at least %(number)s adverbs"),
    "log_tokens": (
        "The collection has fewer than %(number)s words",
        "The collection has at least %(number)s words",
    ),
    "log_frequency": (
        "%(subject)s occurs fewer than %(number)s times",
        "%(subject)s occurs at least %(number)s times",
    ),
    "log_passages": (
        "It occurs in fewer than %(number)s passages",
        "It occurs in at least %(number)s passages",
    ),
    "log_acts": (
        "It occurs in fewer than %(number)s acts",
        "It occurs in at least %(number)s acts",
    ),
    "log_contexts": (
        "It occurs in fewer than %(number)s different contexts",
        "It occurs in at least %(number)s different contexts",
    ),
    "log_headings": (
        "It occurs fewer than %(number)s times in headings",
        "It occurs at least %(number)s times in headings",
    ),
    "log_alone": (
        "It stands alone between punctuation marks fewer than %(number)s times",
        "It stands alone between punctuation marks at least %(number)s times",
    ),
}
# Neither counts nor shares.
_MEASURES = {
    "expectation": (
        "Its words keep together less (cohesion up to %(number)s)",
        "Its words keep together more (cohesion over %(number)s)",
    ),
    "left_entropy": (
        "The words before it vary less (entropy up to %(number)s)",
        "The words before it vary more (entropy over %(number)s)",
    ),
    "right_entropy": (
        "The words after it vary less (entropy up to %(number)s)",
        "The words after it vary more (entropy over %(number)s)",
    ),
    "head_frequency": (
        "Its head is rarer (up to %(number)s uses in a million words)",
        "Its head is commoner (over %(number)s uses in a million words)",
    ),
}
# Shares of the uses of the phrase, or of one of its words anywhere in the texts.
_SHARES = {
    "in_headings": (
        "It is in a heading in at most %(percent)s%% of its uses",
        "It is in a heading in over %(percent)s%% of its uses",
    ),
    "alone": (
        "It stands alone between punctuation marks in at most %(percent)s%% of its uses",
        "It stands alone between punctuation marks in over %(percent)s%% of its uses",
    ),
    "left_extended": (
        "One and the same word leads into it in at most %(percent)s%% of its uses",
        "One and the same word leads into it in over %(percent)s%% of its uses",
    ),
    "right_extended": (
        "One and the same word follows it in at most %(percent)s%% of its uses",
        "One and the same word follows it in over %(percent)s%% of its uses",
    ),
    "left_in_name": (
        "It ends a longer name in at most %(percent)s%% of its uses",
        "It ends a longer name in over %(percent)s%% of its uses",
    ),
    "right_in_name": (
        "It starts a longer name in at most %(percent)s%% of its uses",
        "It starts a longer name in over %(percent)s%% of its uses",
    ),
    "left_capitalised": (
        "It starts with a capital in at most %(percent)s%% of its uses",
        "It starts with a capital in over %(percent)s%% of its uses",
    ),
    "right_capitalised": (
        "It ends in a capitalised word in at most %(percent)s%% of its uses",
        "It ends in a capitalised word in over %(percent)s%% of its uses",
    ),
    "left_plural": (
        "It starts with a plural in at most %(percent)s%% of its uses",
        "It starts with a plural in over %(percent)s%% of its uses",
    ),
    "right_plural": (
        "It ends in a plural in at most %(percent)s%% of its uses",
        "It ends in a plural in over %(percent)s%% of its uses",
    ),
    "capitalised": (
        "%(subject)s has a capital in at most %(percent)s%% of its uses",
        "%(subject)s has a capital in over %(percent)s%% of its uses",
    ),
    "plural": (
        "%(subject)s is plural in at most %(percent)s%% of its uses",
        "%(subject)s is plural in over %(percent)s%% of its uses",
    ),
    "after_break": (
        "%(subject)s opens a sentence in at most %(percent)s%% of its uses",
        "%(subject)s opens a sentence in over %(percent)s%% of its uses",
    ),
    "before_break": (
        "%(subject)s closes a sentence in at most %(percent)s%% of its uses",
        "%(subject)s closes a sentence in over %(percent)s%% of its uses",
    ),
    "after_content": (
        "%(subject)s follows a content word in at most %(percent)s%% of its uses",
        "%(subject)s follows a content word in over %(percent)s%% of its uses",
    ),
    "before_content": (
        "%(subject)s precedes a content word in at most %(percent)s%% of its uses",
        "%(subject)s precedes a content word in over %(percent)s%% of its uses",
    ),
    "after_number": (
        "%(subject)s follows a number in at most %(percent)s%% of its uses",
        "%(subject)s follows a number in over %(percent)s%% of its uses",
    ),
    "before_number": (
        "%(subject)s precedes a number in at most %(percent)s%% of its uses",
        "%(subject)s precedes a number in over %(percent)s%% of its uses",
    ),
    "after_article": (
        "%(subject)s follows an article in at most %(percent)s%% of its uses",
        "%(subject)s follows an article in over %(percent)s%% of its uses",
    ),
    "before_article": (
        "%(subject)s precedes an article in at most %(percent)s%% of its uses",
        "%(subject)s precedes an article in over %(percent)s%% of its uses",
    ),
    "after_of": (
        "%(subject)s follows “of” in at most %(percent)s%% of its uses",
        "%(subject)s follows “of” in over %(percent)s%% of its uses",
    ),
    "before_of": (
        "%(subject)s precedes “of” in at most %(percent)s%% of its uses",
        "%(subject)s precedes “of” in over %(percent)s%% of its uses",
    ),
    "after_preposition": (
        "%(subject)s follows a preposition in at most %(percent)s%% of its uses",
        "%(subject)s follows a preposition in over %(percent)s%% of its uses",
    ),
    "before_preposition": (
        "%(subject)s precedes a preposition in at most %(percent)s%% of its uses",
        "%(subject)s precedes a preposition in over %(percent)s%% of its uses",
    ),
    "after_conjunction": (
        "%(subject)s follows a conjunction in at most %(percent)s%% of its uses",
        "%(subject)s follows a conjunction in over %(percent)s%% of its uses",
    ),
    "before_conjunction": (
        "%(subject)s precedes a conjunction in at most %(percent)s%% of its uses",
        "%(subject)s precedes a conjunction in over %(percent)s%% of its uses",
    ),
    "after_determiner": (
        "%(subject)s follows a determiner in at most %(percent)s%% of its uses",
        "%(subject)s follows a determiner in over %(percent)s%% of its uses",
    ),
    "before_determiner": (
        "%(subject)s precedes a determiner in at most %(percent)s%% of its uses",
        "%(subject)s precedes a determiner in over %(percent)s%% of its uses",
    ),
    "after_pronoun": (
        "%(subject)s follows a pronoun in at most %(percent)s%% of its uses",
        "%(subject)s follows a pronoun in over %(percent)s%% of its uses",
    ),
    "before_pronoun": (
        "%(subject)s precedes a pronoun in at most %(percent)s%% of its uses",
        "%(subject)s precedes a pronoun in over %(percent)s%% of its uses",
    ),
    "after_adverb": (
        "%(subject)s follows an adverb in at most %(percent)s%% of its uses",
        "%(subject)s follows an adverb in over %(percent)s%% of its uses",
    ),
    "before_adverb": (
        "%(subject)s precedes an adverb in at most %(percent)s%% of its uses",
        "%(subject)s precedes an adverb in over %(percent)s%% of its uses",
    ),
    "after_verb": (
        "%(subject)s follows a verb in at most %(percent)s%% of its uses",
        "%(subject)s follows a verb in over %(percent)s%% of its uses",
    ),
    "before_verb": (
        "%(subject)s precedes a verb in at most %(percent)s%% of its uses",
        "%(subject)s precedes a verb in over %(percent)s%% of its uses",
    ),
    "after_pause": (
        "%(subject)s follows a comma or bracket in at most %(percent)s%% of its uses",
        "%(subject)s follows a comma or bracket in over %(percent)s%% of its uses",
    ),
    "before_pause": (
        "%(subject)s precedes a comma or bracket in at most %(percent)s%% of its uses",
        "%(subject)s precedes a comma or bracket in over %(percent)s%% of its uses",
    ),
}
# Shares of the head's uses.
_RELATIONS = {
    "subject": (
        "Its head is the subject of “%(lemma)s” in at most %(percent)s%% of its uses",
        "Its head is the subject of “%(lemma)s” in over %(percent)s%% of its uses",
    ),
    "object": (
        "Its head is the object of “%(lemma)s” in at most %(percent)s%% of its uses",
        "Its head is the object of “%(lemma)s” in over %(percent)s%% of its uses",
    ),
    "verb_modifier": (
        "Its head complements the verb “%(lemma)s” in at most %(percent)s%% of its uses",
        "Its head complements the verb “%(lemma)s” in over %(percent)s%% of its uses",
    ),
    "noun_modifier": (
        "Its head complements the noun “%(lemma)s” in at most %(percent)s%% of its uses",
        "Its head complements the noun “%(lemma)s” in over %(percent)s%% of its uses",
    ),
}


def context_test(relation: Relation, lemma: str, threshold: float) -> tuple[Message, Message]:
    return _both(_RELATIONS[relation.name.lower()], lemma=lemma, percent=_percent(threshold))


def feature_test(name: str, threshold: float) -> tuple[Message, Message]:
    place, _, feature = name.partition("_")
    if place not in _SUBJECTS:
        place, feature = "phrase", name
    subject = say(_SUBJECTS[place])
    if feature in _SHARES:
        return _both(_SHARES[feature], subject=subject, percent=_percent(threshold))
    if feature in _MEASURES:
        scale = 1e6 if feature == HEAD_FREQUENCY else 1
        return _both(_MEASURES[feature], number=_rounded(threshold * scale, 3))
    least = _least_above(feature, threshold)
    if feature in _CLASSES:
        no, yes = _both(_CLASSES[feature], subject=subject)
        if place != "inner":
            return no, yes
        if least > 1:
            return _both(_SEVERAL, number=least, test=yes)
        return say(yes.template, subject=say(_NO_INNER_WORD)), yes
    is_never_zero = feature.startswith("log_") and feature not in _LOGS_OF_ONE_MORE
    if feature in _FACTS and least <= 1 + is_never_zero:
        return _both(_FACTS[feature], subject=subject)
    return _both(_COUNTS[feature], subject=subject, number=least)


def _least_above(feature: str, threshold: float) -> int:
    """The smallest count that passes the test."""
    if feature.startswith("log_"):
        # A threshold between 2 and 8 may be stored as a hair under log(4).
        threshold = exp(threshold) + 1e-4
        if feature in _LOGS_OF_ONE_MORE:
            threshold -= 1
    return floor(threshold) + 1


def _both(pair: tuple[str, str], **values: str | float) -> tuple[Message, Message]:
    return say(pair[0], **values), say(pair[1], **values)


def _percent(share: float) -> float:
    return _rounded(100 * share, 2)


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")
