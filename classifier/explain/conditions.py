"""The tests of a decision tree, as sentences.

A table's key is the tested feature and, where the two sides of its threshold differ, the side.
"""

from math import exp, floor

from lexema.classifier.features.contexts import HEAD_FREQUENCY, Relation
from lexema.corpus.messages import N_, Message, _

Sides = tuple[Message, Message]  # what holds up to a test's threshold, and what holds above it

_SUBJECTS = {
    "phrase": N_("The phrase"),
    "first": N_("Its first word"),
    "second": N_("Its second content word"),
    "last": N_("Its last word"),
    "inner": N_("An inner word"),
}
_LOGS_OF_ONE_MORE = "log_headings", "log_alone"  # as these counts can be 0
# Sentences that hold another, which is from a table below.
_FRAMES = {
    "several <=": N_("Fewer than %(number)s inner words meet this test: %(test)s"),
    "several >": N_("At least %(number)s inner words meet this test: %(test)s"),
    "share <=": N_("%(fact)s in at most %(percent)s%% of its uses"),
    "share >": N_("%(fact)s in over %(percent)s%% of its uses"),
}
# Word classes.
_CLASSES = {
    "is_noun <=": N_("%(subject)s is not a noun"),
    "is_noun >": N_("%(subject)s is a noun"),
    "is_light_noun <=": N_("%(subject)s is not a general noun, as in set phrases"),
    "is_light_noun >": N_("%(subject)s is a general noun, as in set phrases"),
    "is_adjective <=": N_("%(subject)s is not an adjective"),
    "is_adjective >": N_("%(subject)s is an adjective"),
    "is_noun_or_adjective <=": N_("%(subject)s is not both a noun and an adjective"),
    "is_noun_or_adjective >": N_("%(subject)s is both a noun and an adjective"),
    "is_vague <=": N_("%(subject)s is not a vague modifier"),
    "is_vague >": N_("%(subject)s is a vague modifier"),
    "is_classifying_participle <=": N_("%(subject)s is not a participle that names a kind"),
    "is_classifying_participle >": N_("%(subject)s is a participle that names a kind"),
    "is_participle <=": N_("%(subject)s is not a participle"),
    "is_participle >": N_("%(subject)s is a participle"),
    "is_verb <=": N_("%(subject)s is not a verb"),
    "is_verb >": N_("%(subject)s is a verb"),
    "is_infinitive <=": N_("%(subject)s is not an infinitive"),
    "is_infinitive >": N_("%(subject)s is an infinitive"),
    "is_noun_or_verb <=": N_("%(subject)s is not both a noun and a verb"),
    "is_noun_or_verb >": N_("%(subject)s is both a noun and a verb"),
    "is_other <=": N_("%(subject)s is not an adverb or the like"),
    "is_other >": N_("%(subject)s is an adverb or the like"),
    "is_person <=": N_("%(subject)s is not a person's name"),
    "is_person >": N_("%(subject)s is a person's name"),
    "is_proper <=": N_("%(subject)s is not a proper name"),
    "is_proper >": N_("%(subject)s is a proper name"),
    "is_foreign <=": N_("%(subject)s is not foreign"),
    "is_foreign >": N_("%(subject)s is foreign"),
    "is_unlisted <=": N_("%(subject)s is not unknown to the lexicon"),
    "is_unlisted >": N_("%(subject)s is unknown to the lexicon"),
    "measure <=": N_("%(subject)s is not a unit or an amount"),
    "measure >": N_("%(subject)s is a unit or an amount"),
    "month <=": N_("%(subject)s is not a month"),
    "month >": N_("%(subject)s is a month"),
    "currency <=": N_("%(subject)s is not a currency"),
    "currency >": N_("%(subject)s is a currency"),
    "structure <=": N_("%(subject)s is not the name of a part of a text"),
    "structure >": N_("%(subject)s is the name of a part of a text"),
    "deictic <=": N_("%(subject)s is not a reference to other text"),
    "deictic >": N_("%(subject)s is a reference to other text"),
    "restrictive <=": N_("%(subject)s is not a narrowing preposition"),
    "restrictive >": N_("%(subject)s is a narrowing preposition"),
    "definite <=": N_("%(subject)s holds no definite article"),
    "definite >": N_("%(subject)s holds a definite article"),
    "ends_finite <=": N_("%(subject)s does not end like a conjugated verb"),
    "ends_finite >": N_("%(subject)s ends like a conjugated verb"),
    "ends_gerund <=": N_("%(subject)s does not end like a gerund"),
    "ends_gerund >": N_("%(subject)s ends like a gerund"),
    "ends_adverb <=": N_("%(subject)s does not end like an adverb"),
    "ends_adverb >": N_("%(subject)s ends like an adverb"),
    "ends_infinitive <=": N_("%(subject)s does not end like an infinitive"),
    "ends_infinitive >": N_("%(subject)s ends like an infinitive"),
    "ends_participle <=": N_("%(subject)s does not end like a participle"),
    "ends_participle >": N_("%(subject)s ends like a participle"),
    "ends_noun <=": N_("%(subject)s does not end like a noun"),
    "ends_noun >": N_("%(subject)s ends like a noun"),
    "ends_agent <=": N_("%(subject)s does not end like an agent noun"),
    "ends_agent >": N_("%(subject)s ends like an agent noun"),
    "ends_adjective <=": N_("%(subject)s does not end like an adjective"),
    "ends_adjective >": N_("%(subject)s ends like an adjective"),
    "ends_able <=": N_("%(subject)s does not end like an adjective in “-able”"),
    "ends_able >": N_("%(subject)s ends like an adjective in “-able”"),
    "ends_present_participle <=": N_("%(subject)s does not end like a present participle"),
    "ends_present_participle >": N_("%(subject)s ends like a present participle"),
}
# Yes-or-no features, and counts that are tested at their lowest value.
_FACTS = {
    "opens_linked <=": N_("Its second word is not a link word"),
    "opens_linked >": N_("Its second word is a link word"),
    "closes_linked <=": N_("No link word comes just before its last word"),
    "closes_linked >": N_("A link word comes just before its last word"),
    "log_frequency <=": N_("%(subject)s occurs only once"),
    "log_frequency >": N_("%(subject)s occurs more than once"),
    "log_passages <=": N_("It occurs in only one passage"),
    "log_passages >": N_("It occurs in several passages"),
    "log_acts <=": N_("It occurs in only one act"),
    "log_acts >": N_("It occurs in several acts"),
    "log_contexts <=": N_("It occurs in only one context"),
    "log_contexts >": N_("It occurs in several contexts"),
    "is_single <=": N_("It occurs more than once"),
    "is_single >": N_("It occurs only once"),
    "local_maximum <=": N_("SENTA does not select it"),
    "local_maximum >": N_("SENTA selects it"),
    "hyphens <=": N_("It has no hyphen"),
    "hyphens >": N_("It has a hyphen"),
    "links <=": N_("It has no link word"),
    "links >": N_("It has a link word"),
    "of_words <=": N_("It has no “of”"),
    "of_words >": N_("It has an “of”"),
    "article_words <=": N_("It has no article"),
    "article_words >": N_("It has an article"),
    "preposition_words <=": N_("It has no preposition, apart from “of”"),
    "preposition_words >": N_("It has a preposition other than “of”"),
    "conjunction_words <=": N_("It has no conjunction"),
    "conjunction_words >": N_("It has a conjunction"),
    "adverb_words <=": N_("It has no adverb"),
    "adverb_words >": N_("It has an adverb"),
    "log_headings <=": N_("It is in no heading"),
    "log_headings >": N_("It is in a heading"),
    "log_alone <=": N_("It never stands alone between punctuation marks"),
    "log_alone >": N_("It sometimes stands alone between punctuation marks"),
}
# Counts that are tested at 2 or more. Features named log_ are logarithms of counts.
_COUNTS = {
    "length <=": N_("It has fewer than %(number)s words"),
    "length >": N_("It has at least %(number)s words"),
    "content_words <=": N_("It has fewer than %(number)s content words"),
    "content_words >": N_("It has at least %(number)s content words"),
    "hyphens <=": N_("It has fewer than %(number)s hyphens"),
    "hyphens >": N_("It has at least %(number)s hyphens"),
    "links <=": N_("It has fewer than %(number)s links between its content words"),
    "links >": N_("It has at least %(number)s links between its content words"),
    "of_words <=": N_("It has “of” fewer than %(number)s times"),
    "of_words >": N_("It has “of” at least %(number)s times"),
    "article_words <=": N_("It has fewer than %(number)s articles"),
    "article_words >": N_("It has at least %(number)s articles"),
    "preposition_words <=": N_("It has fewer than %(number)s prepositions other than “of”"),
    "preposition_words >": N_("It has at least %(number)s prepositions other than “of”"),
    "conjunction_words <=": N_("It has fewer than %(number)s conjunctions"),
    "conjunction_words >": N_("It has at least %(number)s conjunctions"),
    "adverb_words <=": N_("It has fewer than %(number)s adverbs"),
    "adverb_words >": N_("It has at least %(number)s adverbs"),
    "log_tokens <=": N_("The collection has fewer than %(number)s words"),
    "log_tokens >": N_("The collection has at least %(number)s words"),
    "log_frequency <=": N_("%(subject)s occurs fewer than %(number)s times"),
    "log_frequency >": N_("%(subject)s occurs at least %(number)s times"),
    "log_passages <=": N_("It occurs in fewer than %(number)s passages"),
    "log_passages >": N_("It occurs in at least %(number)s passages"),
    "log_acts <=": N_("It occurs in fewer than %(number)s acts"),
    "log_acts >": N_("It occurs in at least %(number)s acts"),
    "log_contexts <=": N_("It occurs in fewer than %(number)s different contexts"),
    "log_contexts >": N_("It occurs in at least %(number)s different contexts"),
    "log_headings <=": N_("It occurs fewer than %(number)s times in headings"),
    "log_headings >": N_("It occurs at least %(number)s times in headings"),
    "log_alone <=": N_("It stands alone between punctuation marks fewer than %(number)s times"),
    "log_alone >": N_("It stands alone between punctuation marks at least %(number)s times"),
}
# Continuous measures.
_MEASURES = {
    "expectation <=": N_("Its words keep together less (cohesion up to %(number)s)"),
    "expectation >": N_("Its words keep together more (cohesion over %(number)s)"),
    "left_entropy <=": N_("The words before it vary less (entropy up to %(number)s)"),
    "left_entropy >": N_("The words before it vary more (entropy over %(number)s)"),
    "right_entropy <=": N_("The words after it vary less (entropy up to %(number)s)"),
    "right_entropy >": N_("The words after it vary more (entropy over %(number)s)"),
    "head_frequency <=": N_("Its head is rarer (up to %(number)s uses in a million words)"),
    "head_frequency >": N_("Its head is commoner (over %(number)s uses in a million words)"),
}
# Shares of the uses of the phrase, or of one of its words anywhere in the texts.
_SHARES = {
    "in_headings": N_("It is in a heading"),
    "alone": N_("It stands alone between punctuation marks"),
    "left_extended": N_("One and the same word leads into it"),
    "right_extended": N_("One and the same word follows it"),
    "left_in_name": N_("It ends a longer name"),
    "right_in_name": N_("It starts a longer name"),
    "left_capitalised": N_("It starts with a capital"),
    "right_capitalised": N_("It ends in a capitalised word"),
    "left_plural": N_("It starts with a plural"),
    "right_plural": N_("It ends in a plural"),
    "capitalised": N_("%(subject)s has a capital"),
    "plural": N_("%(subject)s is plural"),
    "after_break": N_("%(subject)s opens a sentence"),
    "before_break": N_("%(subject)s closes a sentence"),
    "after_content": N_("%(subject)s follows a content word"),
    "before_content": N_("%(subject)s precedes a content word"),
    "after_number": N_("%(subject)s follows a number"),
    "before_number": N_("%(subject)s precedes a number"),
    "after_article": N_("%(subject)s follows an article"),
    "before_article": N_("%(subject)s precedes an article"),
    "after_of": N_("%(subject)s follows “of”"),
    "before_of": N_("%(subject)s precedes “of”"),
    "after_preposition": N_("%(subject)s follows a preposition"),
    "before_preposition": N_("%(subject)s precedes a preposition"),
    "after_conjunction": N_("%(subject)s follows a conjunction"),
    "before_conjunction": N_("%(subject)s precedes a conjunction"),
    "after_determiner": N_("%(subject)s follows a determiner"),
    "before_determiner": N_("%(subject)s precedes a determiner"),
    "after_pronoun": N_("%(subject)s follows a pronoun"),
    "before_pronoun": N_("%(subject)s precedes a pronoun"),
    "after_adverb": N_("%(subject)s follows an adverb"),
    "before_adverb": N_("%(subject)s precedes an adverb"),
    "after_verb": N_("%(subject)s follows a verb"),
    "before_verb": N_("%(subject)s precedes a verb"),
    "after_pause": N_("%(subject)s follows a comma or bracket"),
    "before_pause": N_("%(subject)s precedes a comma or bracket"),
}
# Shares of the head's uses.
_RELATIONS = {
    Relation.SUBJECT: N_("Its head is the subject of “%(lemma)s”"),
    Relation.OBJECT: N_("Its head is the object of “%(lemma)s”"),
    Relation.VERB_MODIFIER: N_("Its head complements the verb “%(lemma)s”"),
    Relation.NOUN_MODIFIER: N_("Its head complements the noun “%(lemma)s”"),
}


def context_test(relation: Relation, lemma: str, threshold: float) -> Sides:
    """Word a test on the share of one syntactic context among the head's uses."""
    return _share_test(_(_RELATIONS[relation], lemma=lemma), threshold)


def feature_test(name: str, threshold: float) -> Sides:
    """Word a test on a feature, which is named as in `Features`."""
    place, _sep, feature = name.partition("_")
    if place not in _SUBJECTS:
        place, feature = "phrase", name
    subject = _(_SUBJECTS[place])
    if feature in _SHARES:
        return _share_test(_(_SHARES[feature], subject=subject), threshold)
    if f"{feature} >" in _MEASURES:
        scale = 1e6 if feature == HEAD_FREQUENCY else 1
        return _fill(_MEASURES, feature, number=_rounded(threshold * scale, 3))
    least = _least_above(feature, threshold)
    if f"{feature} >" in _CLASSES:
        no, yes = _fill(_CLASSES, feature, subject=subject)
        if place != "inner":
            return no, yes
        if least > 1:
            return _fill(_FRAMES, "several", number=least, test=yes)
        return _(yes.id, subject=_("No inner word")), yes
    is_never_zero = feature.startswith("log_") and feature not in _LOGS_OF_ONE_MORE
    if f"{feature} >" in _FACTS and least <= 1 + is_never_zero:
        return _fill(_FACTS, feature, subject=subject)
    return _fill(_COUNTS, feature, subject=subject, number=least)


def _least_above(feature: str, threshold: float) -> int:
    """The smallest count that passes the test."""
    if feature.startswith("log_"):
        # A threshold between 2 and 8 may be stored as a hair under log(4).
        threshold = exp(threshold) + 1e-4
        if feature in _LOGS_OF_ONE_MORE:
            threshold -= 1
    return floor(threshold) + 1


def _share_test(fact: Message, threshold: float) -> Sides:
    return _fill(_FRAMES, "share", fact=fact, percent=_rounded(100 * threshold, 2))


def _fill(table: dict[str, str], name: str, **values: str | float) -> Sides:
    low, high = table[f"{name} <="], table[f"{name} >"]
    return _(low, **values), _(high, **values)


def _rounded(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")
