"""Features of single words, without a tagger: their class, their ending and their neighbours."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexema.classifier.features.background_knowledge import DATA, hash_words
from lexema.corpus.support.arrays import Array
from lexema.corpus.support.packed import Packable
from lexema.corpus.support.tables import Strings
from lexema.corpus.text.language import Kind, Language, load_language
from lexema.extractor.stream.token_stream import Role, Vocabulary

TAGS = [
    "noun",
    "light_noun",  # is used in set phrases, or needs a complement: caso, efeito, realização
    "adjective",  # classifies: penal
    "noun_or_adjective",
    "vague",  # evaluates, counts or needs a complement: novo, suficiente
    "classifying_participle",  # qualificado
    "participle",  # previsto
    "verb",
    "noun_or_verb",
    "other",
    "person",
    "proper",
    "foreign",
]
UNLISTED, NOT_CONTENT = -1, -2
CLASSES = ["deictic", "structure", "measure", "month", "currency", "definite", "restrictive"]
ENDINGS = ["finite", "gerund", "adverb", "infinitive", "participle"]  # the first that fits wins
ENDINGS += ["noun", "agent", "adjective", "able", "present_participle"]
# The roles that make up each kind of neighbour.
NEIGHBOURS: dict[str, list[int]] = {
    **{kind.name.lower(): [kind] for kind in Kind if kind != Kind.AUXILIARY},
    "verb": [Kind.AUXILIARY, Role.VERB],
    "pause": [Role.PAUSE],
    "break": [Role.BREAK],
}


@dataclass(frozen=True)
class WordFeatures:
    names: Strings
    values: Packable  # by [feature, word]
    hashes: Array  # by word: what the background knows it by


def neighbour_shares(neighbours: Array, smoothing: float) -> dict[str, Array]:
    """Return shares like `after_article` and `before_pause`, from counts by [row, side, role]."""
    counts = neighbours.transpose(1, 2, 0).astype(np.float32, order="C")
    shares = counts / (counts[0].sum(axis=0) + np.float32(smoothing))
    return {
        f"{side}_{name}": shares[index, roles].sum(axis=0)
        for index, side in enumerate(("after", "before"))
        for name, roles in NEIGHBOURS.items()
    }


def word_features(vocabulary: Vocabulary, language: Language) -> WordFeatures:
    profiles, words = vocabulary.profiles, list(vocabulary.words)
    uses = np.maximum(profiles.frequency, 1).astype(np.float32)
    features = neighbour_shares(profiles.neighbours[:], smoothing=1) | {
        "log_frequency": np.log(uses),
        "capitalised": profiles.capitals / uses,
        "plural": profiles.plurals / uses,
    }
    for name in CLASSES:
        listed = language.data.get("word_classes", {}).get(name, "").split()
        ids = (vocabulary.words.find(language.normaliser.key(word)) for word in listed)
        features[name] = np.isin(np.arange(len(words)), [each for each in ids if each is not None])
    features |= _parts_of_speech(vocabulary, words, language)
    values = np.array(list(features.values()), np.float32)
    return WordFeatures(Strings.of(features), values, hash_words(words, language))


@cache
def load_lexicon(code: str) -> dict[str, int]:
    """Return each listed word's index in TAGS, by key. A language may have no lexicon."""
    path = DATA / f"{code}.lexicon.toml"
    lists = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    key = load_language(code).normaliser.key
    return {key(word): TAGS.index(tag) for tag, words in lists.items() for word in words.split()}


def _parts_of_speech(
    vocabulary: Vocabulary, words: list[str], language: Language
) -> dict[str, Array]:
    """Return features for each content word's tag in the lexicon, or else for its ending."""
    lexicon = load_lexicon(language.code)
    tag = np.array([lexicon.get(word, UNLISTED) for word in words], np.int8)
    tag[[not word or language.is_function_word(word) for word in words]] = NOT_CONTENT
    features = {f"is_{name}": tag == number for number, name in enumerate(TAGS)}
    features["is_unlisted"] = tag == UNLISTED
    ending = _endings(vocabulary, language, np.flatnonzero(tag != NOT_CONTENT))
    features["is_infinitive"] = features["is_verb"] & (ending == 1 + ENDINGS.index("infinitive"))
    ending[tag != UNLISTED] = 0
    return features | {f"ends_{name}": ending == number for number, name in enumerate(ENDINGS, 1)}


def _endings(vocabulary: Vocabulary, language: Language, wanted: Array) -> Array:
    """Return, by word, 1 + the index of its first match in ENDINGS; 0 if none or not `wanted`."""
    endings = language.data.get("word_endings", {})
    pattern = re.compile("|".join(f"(.+{endings.get(name, '(?!)')})" for name in ENDINGS))
    forms = (vocabulary.forms[form].lower() for form in vocabulary.profiles.form[wanted].tolist())
    ending = np.zeros(len(vocabulary.words), np.uint8)
    ending[wanted] = [(match and match.lastindex) or 0 for match in map(pattern.fullmatch, forms)]
    return ending
