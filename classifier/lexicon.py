"""What is known of each word without a tagger: its ending, its closed class and its company."""

import re

import numpy as np

from lexema.corpus.arrays import Array
from lexema.corpus.language import Kind, Language
from lexema.extractor.candidates import Candidates
from lexema.extractor.stream import Role

CLASSES = ["deictic", "structure", "measure", "month"]
ENDINGS = [
    *("finite", "gerund", "adverb", "infinitive", "participle"),
    *("noun", "agent", "adjective", "able", "present_participle"),
]
COMPANY = {
    "content": [Kind.CONTENT],
    "number": [Kind.NUMBER],
    "article": [Kind.ARTICLE],
    "of": [Kind.OF],
    "preposition": [Kind.PREPOSITION],
    "conjunction": [Kind.CONJUNCTION],
    "determiner": [Kind.DETERMINER],
    "pronoun": [Kind.PRONOUN],
    "adverb": [Kind.ADVERB],
    "verb": [Kind.AUXILIARY, Role.VERB],
    "pause": [Role.PAUSE],
    "break": [Role.BREAK],
}
SIDES = ("after", "before")


def company_shares(neighbours: Array, smoothing: float) -> dict[str, Array]:
    """Shares such as `after_article` and `before_pause`, from counts by [row, side, role]."""
    total = neighbours[:, 0].sum(axis=1, dtype=np.float32) + np.float32(smoothing)
    return {
        f"{side}_{name}": sum(neighbours[:, index, role] for role in roles).astype(np.float32)
        / total
        for index, side in enumerate(SIDES)
        for name, roles in COMPANY.items()
    }


def word_features(candidates: Candidates, language: Language) -> dict[str, Array]:
    """Named columns, each with one value per word."""
    profiles = candidates.profiles
    uses = np.maximum(profiles.frequency, 1).astype(np.float32)
    features = company_shares(profiles.neighbours, smoothing=1) | {
        "log_frequency": np.log(uses),
        "capitalised": profiles.capitals / uses,
        "plural": profiles.plurals / uses,
    }
    for name in CLASSES:
        words = language.data.get("word_classes", {}).get(name, "").split()
        ids = (candidates.words.find(language.normaliser.key(word)) for word in words)
        features[name] = np.zeros(len(uses), np.float32)
        features[name][[each for each in ids if each is not None]] = 1
    ending = _endings(candidates, language)
    features |= {f"ends_{name}": ending == number for number, name in enumerate(ENDINGS, 1)}
    return {name: column.astype(np.float32) for name, column in features.items()}


def _endings(candidates: Candidates, language: Language) -> Array:
    """By word: 1 + the index in ENDINGS of the first that fits, or 0."""
    endings = language.data.get("word_endings", {})
    pattern = re.compile("|".join(f"(.+{endings.get(name, '(?!)')})" for name in ENDINGS))
    in_phrases = candidates.word[: len(candidates.usage.length)]
    used = np.flatnonzero(np.bincount(in_phrases[in_phrases > 0]))
    forms = (candidates.forms[form].lower() for form in candidates.profiles.form[used].tolist())
    ending = np.zeros(len(candidates.words), np.uint8)
    ending[used] = [match.lastindex if (match := pattern.fullmatch(form)) else 0 for form in forms]
    return ending
