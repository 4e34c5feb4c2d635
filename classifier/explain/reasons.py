"""The reasons for and against a phrase: what raises and lowers its base score, in sentences.

The scorer gives hundreds of small effects, relative to the corpus's borderline phrases. They are
summed by topic. A topic becomes a reason only if a plain fact about the phrase agrees with its sum.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, exp

import numpy as np

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.scoring.base_ranking import Ranking
from lexema.classifier.scoring.formula import FORMULA
from lexema.classifier.scoring.scorers import Scorer, choose_scorer
from lexema.corpus.messages import N_, Message, _
from lexema.corpus.support.arrays import Array
from lexema.corpus.text.language import Kind

BORDERLINE_SHARE, MOST_BORDERLINE = 0.05, 1000
REASONS = 3  # plus one if it is strong, preferably on a side that has none
SMALLEST_EFFECT, STRONG_EFFECT = 0.05, 0.2
USUALLY = 0.6  # of its uses
_NOUNS = "is_noun", "is_light_noun", "is_noun_or_adjective", "is_noun_or_verb", "ends_noun"
_ADJECTIVES = "is_adjective", "is_noun_or_adjective", "is_classifying_participle", "ends_adjective"
# What counts against a word, by its class.
_ODD_WORDS = {
    "is_verb ends_finite ends_gerund ends_infinitive": N_("“%(word)s” looks like a verb."),
    "is_participle ends_participle": N_("“%(word)s” is a participle, which terms seldom have."),
    "is_vague": N_("“%(word)s” usually describes a thing rather than naming a kind of it."),
    "is_light_noun": N_("“%(word)s” is a general noun, common in set phrases."),
    "is_other ends_adverb": N_("“%(word)s” looks like an adverb."),
    "measure month currency": N_("“%(word)s” belongs to a date or a quantity."),
    "is_proper is_person": N_("“%(word)s” is a proper name."),
    "is_foreign": N_("“%(word)s” is a foreign word."),
    "is_unlisted": N_("The classifier does not know the word “%(word)s”."),
}
# By place in the phrase: the sentences for a word with a negative weight, and a positive one.
_WEIGHTED_WORDS = {
    "first": (
        N_("Phrases that start with “%(word)s” tend not to be terms."),
        N_("Other known terms start with “%(word)s”."),
    ),
    "inner": (
        N_("Phrases with “%(word)s” inside them tend not to be terms."),
        N_("Other known terms have “%(word)s” inside them."),
    ),
    "last": (
        N_("Phrases that end in “%(word)s” tend not to be terms."),
        N_("Other known terms end in “%(word)s”."),
    ),
}
_PART_OF_MORE = {
    "right_in_name": _("It usually starts a longer name."),
    "left_in_name": _("It usually ends a longer name."),
    "right_extended": _("The same word usually follows it, so it may be incomplete."),
    "left_extended": _("The same word usually leads into it, so it may be incomplete."),
}
_GOOD_STARTS = {
    "after_article after_determiner": _("It usually follows an article or the like, as nouns do."),
    "after_of after_preposition": _("It usually follows a preposition, as nouns do."),
}
_POOR_STARTS = {"after_content": _("It usually comes straight after another content word.")}
_GOOD_ENDS = {
    "before_pause before_break": _("Punctuation usually follows it, so it looks complete.")
}
_POOR_ENDS = {
    "before_number": _("A number usually follows it."),
    "before_of before_preposition": _("A preposition usually follows it, so it may be incomplete."),
    "before_content": _("It usually runs on into another word, so it may be incomplete."),
}
_VAGUE_IN_FORMULA = {"is_vague", "is_participle", "is_light_noun", "ends_infinitive", "measure"}


@dataclass(frozen=True)
class Reason:
    reason: Message
    effect: float  # on the log-odds of being a term


class _Phrase:
    """One candidate's features and words."""

    def __init__(self, evidence: Evidence, row: int) -> None:
        candidates = evidence.candidates
        self.features = evidence.features(np.array([row]))
        self.keys = next(candidates.keys(np.array([row])))
        self.words = [candidates.forms[form] for form in candidates.form[row][: len(self.keys)]]
        self.roles = candidates.role[row][: len(self.keys)].tolist()
        self.ids = candidates.word[row, : len(self.keys)].tolist()
        self._by_word = evidence.by_word

    def __getitem__(self, name: str) -> float:
        return float(self.features[name].item())

    def count(self, name: str) -> int:
        """Return the count whose logarithm is the feature `log_NAME`."""
        return round(exp(self[f"log_{name}"]))

    def is_a(self, slot: int, *classes: str) -> bool:
        return any(self._by_word[name][self.ids[slot]] for name in classes)

    def word_of(self, kind: Kind) -> str | None:
        return self.words[self.roles.index(kind)] if kind in self.roles else None


# Gives the fact about a phrase that speaks for it, or against it, if there is one.
_Topic = Callable[[_Phrase, bool], Message | None]


def find_reasons(evidence: Evidence, base: Ranking, row: int) -> list[Reason]:
    """Return the few strongest reasons for and against a candidate, strongest first."""
    sample = _borderline(base) if (base.fault == 0).any() else np.array([row])
    phrase, usual = _Phrase(evidence, row), evidence.features(sample)
    scorer = FORMULA if base.fault[row] else choose_scorer(evidence)
    effects = scorer.effects(phrase.features, usual)
    reasons = _word_reasons(phrase, effects, scorer)
    for causes, tell in _TOPICS.items():
        effect = sum(size for name, size in effects.items() if re.fullmatch(causes, name))
        if message := tell(phrase, effect > 0):
            reasons.append(Reason(message, effect))
    return _strongest(reasons)


def _borderline(base: Ranking) -> Array:
    """Return the faultless phrases nearest the threshold, which a phrase is compared with."""
    sound = np.flatnonzero(base.fault == 0)
    count = min(ceil(len(sound) * BORDERLINE_SHARE), MOST_BORDERLINE)
    return sound[np.argpartition(abs(base.logit[sound]), count - 1)[:count]]


def _strongest(reasons: list[Reason]) -> list[Reason]:
    ranked = sorted(reasons, key=lambda each: -abs(each.effect))
    ranked = [each for each in ranked if abs(each.effect) >= SMALLEST_EFFECT]
    chosen = ranked[:REASONS]
    rest = [each for each in ranked[REASONS:] if abs(each.effect) >= STRONG_EFFECT]
    sides = {each.effect > 0 for each in chosen}
    return chosen + ([each for each in rest if (each.effect > 0) not in sides] or rest)[:1]


def _word_reasons(phrase: _Phrase, effects: dict[str, float], scorer: Scorer) -> list[Reason]:
    """Return a reason for each content word: its class or its own weight, whichever is stronger."""
    last, reasons = len(phrase.words) - 1, []
    content = [slot for slot, role in enumerate(phrase.roles) if role == Kind.CONTENT]
    for slot in content:
        word, place = phrase.words[slot], {0: "first", last: "last"}.get(slot, "inner")
        weight = scorer.word_effect(phrase.keys[slot], place) + effects.get(f"known_{place}", 0)
        if abs(weight) < STRONG_EFFECT:  # too weak to say anything of the word in general
            weight = 0
        own = [Reason(_(_WEIGHTED_WORDS[place][weight > 0], word=word), weight)]
        places = [place, "second"] if [slot] == content[1:2] else [place]
        for classes, template in _ODD_WORDS.items():
            if phrase.is_a(slot, *classes.split()):
                names = [f"{each}_{name}" for each in places for name in classes.split()]
                names += ["vague words"] * phrase.is_a(slot, *_VAGUE_IN_FORMULA)
                effect = sum(effects.get(name, 0) for name in names)
                own.append(Reason(_(template, word=word), min(effect, 0)))
                break
        reasons.append(max(own, key=lambda each: abs(each.effect)))
    return reasons


def _use(phrase: _Phrase, is_for: bool) -> Message | None:
    uses, contexts, acts = map(phrase.count, ("frequency", "contexts", "acts"))
    if not is_for:
        return _rare_use(uses, contexts)
    if uses == 1 or contexts == 1:
        return None
    counts = {"contexts": contexts, "acts": acts}
    if acts > 1:
        return _("It is used in %(contexts)s different contexts, in %(acts)s acts.", **counts)
    return _("It is used in %(contexts)s different contexts.", contexts=contexts)


def _rare_use(uses: int, contexts: int) -> Message:
    if uses == 1:
        return _("It occurs only once.")
    if contexts == 1 and uses > 2:
        return _("Its %(uses)s uses all repeat the same wording.", uses=uses)
    if contexts == 1:
        return _("It occurs only twice, in the same wording.")
    if uses == 2:
        return _("It occurs only twice.")
    if contexts == uses:
        return _("It occurs only %(uses)s times.", uses=uses)
    return _("It occurs in only %(contexts)s different contexts.", contexts=contexts)


def _headings(phrase: _Phrase, is_for: bool) -> Message | None:
    headings = phrase.count("headings") - 1
    if not is_for or not headings:
        return None
    if headings == 1:
        return _("It appears in a heading.")
    if headings == 2:
        return _("It appears twice in headings.")
    return _("It appears %(count)s times in headings.", count=headings)


def _known(phrase: _Phrase, is_for: bool) -> Message | None:
    if is_for and phrase["known_concept"]:
        return _("It is on Lexema’s list of legal concepts.")
    if is_for and phrase["known_termhood"] > 0:
        return _("Other laws use it as a term.")
    return None


def _standing_alone(phrase: _Phrase, is_for: bool) -> Message | None:
    if is_for and phrase["alone"]:
        return _("It can stand on its own, like an item in a list.")
    return None


def _form(phrase: _Phrase, is_for: bool) -> Message | None:
    if not is_for:
        return _poor_form(phrase)
    length, head = len(phrase.words), 0 if phrase.features.head_is_first else -1
    if phrase["hyphens"] == length - 1:
        return _("It is a hyphenated compound.")
    if phrase.is_a(head, *_NOUNS):
        if length == 2 and phrase.is_a(-1 - head, *_ADJECTIVES):
            return _("It is a noun with an adjective, as many terms are.")
        if length == 3 and (link := phrase.word_of(Kind.OF)) and phrase.is_a(-1 - head, *_NOUNS):
            return _("It is two nouns joined by “%(word)s”, as many terms are.", word=link)
    return _("It has just two words, as most terms do.") if length == 2 else None


def _poor_form(phrase: _Phrase) -> Message | None:
    if word := phrase.word_of(Kind.CONJUNCTION):
        return _("It joins two things with “%(word)s”, which terms seldom do.", word=word)
    if len(phrase.words) > 4:
        return _("With %(count)s words, it is longer than most terms.", count=len(phrase.words))
    for slot, word in enumerate(phrase.words):
        if phrase.roles[slot] == Kind.ARTICLE:
            return _("Few terms have an article such as “%(word)s”.", word=word)
        if phrase.is_a(slot, "definite"):
            return _(
                "The article in “%(word)s” is more usual in running text than in terms.", word=word
            )
    if word := phrase.word_of(Kind.PREPOSITION) or phrase.word_of(Kind.ADVERB):
        return _("Few terms link their words with “%(word)s”.", word=word)
    if (count := phrase["content_words"]) > 2:
        return _("It has %(count)s content words, and most terms have two.", count=count)
    return None


def _usually(in_favour: dict[str, Message], against: dict[str, Message]) -> _Topic:
    """Make a topic that gives the first sentence whose features (its key) hold in most uses."""

    def tell(phrase: _Phrase, is_for: bool) -> Message | None:
        if phrase.count("frequency") > 2:  # fewer uses show no pattern
            for shares, sentence in (in_favour if is_for else against).items():
                if sum(phrase[name] for name in shares.split()) > USUALLY:
                    return sentence
        return None

    return tell


def _capitals(phrase: _Phrase, is_for: bool) -> Message | None:
    if min(phrase["left_capitalised"], phrase["right_capitalised"]) > USUALLY:
        return _("It is written with capitals, like a name.")
    return None


def _number(phrase: _Phrase, is_for: bool) -> Message | None:
    if not is_for and phrase["left_plural"] == 1:
        return _("It occurs only in the plural.")
    return None


def _cohesion(phrase: _Phrase, is_for: bool) -> Message | None:
    if is_for and phrase["expectation"] > USUALLY and not phrase["is_single"]:
        return _("Its words mostly occur together.")
    if not is_for and phrase["expectation"] < 1 - USUALLY:
        return _("Its words mostly occur apart.")
    return None


# The topics, by a pattern for their effects' names: the prior's features, the formula's addends.
_TOPICS = {
    r"log_(frequency|contexts|passages|acts)|is_single|\w+_entropy|varied use": _use,
    r"(in|log|whole)_headings": _headings,
    r"known_(concept|termhood)": _known,
    r"(log_|stands )?alone": _standing_alone,
    r"\w+_words|length|hyphens|links|\w+_linked|inner_(definite|restrictive)|link words"
    r"|\w+_(is|ends)_(noun|adjective|noun_or_adjective)": _form,
    r"(left|right)_capitalised|is a name": _capitals,
    r"(left|right)_plural": _number,
    r"expectation|local_maximum|cohesion": _cohesion,
    r"\w+_(extended|in_name)|is part of a longer one": _usually({}, _PART_OF_MORE),
    r"after_\w+|opens a noun phrase": _usually(_GOOD_STARTS, _POOR_STARTS),
    r"before_\w+|closes a noun phrase|is numbered": _usually(_GOOD_ENDS, _POOR_ENDS),
}
