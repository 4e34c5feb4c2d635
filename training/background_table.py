"""Makes the background from the list of concepts, and from a prior's scores in a statute book."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from lexema.classifier.features.background_knowledge import Background, hash_phrases, hash_words
from lexema.classifier.scoring.base_ranking import plan_scoring, score_phrases
from lexema.classifier.scoring.prior import BONUSES
from lexema.classifier.terms.term import read_terms
from lexema.extractor.shapes import END, WINDOW
from training.examples import JUNK, TERM, labelled_phrases

CONCEPTS = Path(__file__).with_name("concepts")
TERMHOOD_FROM = -0.8  # the logit in the statute book at which a phrase has none
JUNK_TERMHOOD = -1.5


def read_concepts():
    """Return the concepts' texts. A line has a first word, a colon, and what may follow it."""
    files = sorted(CONCEPTS.glob("*.txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    entries = (line.split(":") for line in lines if not line.startswith("#"))
    written = [f"{first} {rest.strip()}" for first, rests in entries for rest in rests.split(",")]
    # A labelled term with a capital is a name, of an agency or the like.
    return written + [phrase for phrase in labelled_phrases(TERM) if phrase.islower()]


def concepts_background(texts, language):
    """Return a background that knows these concepts, and no statute book yet."""
    phrases = [each.keys for each in read_terms(texts, language) if len(each.keys) <= WINDOW]
    keys = sorted({key for phrase in phrases for key in phrase})
    ids, hashes = {key: number for number, key in enumerate(keys)}, hash_words(keys, language)
    word = np.array([[ids[key] for key in p] + [END] * (WINDOW - len(p)) for p in phrases])
    phrase, first = np.unique(hash_phrases(word, hashes), return_index=True)

    hashed = [hashes[row[row != END]].tolist() for row in word[first]]
    places = [
        Counter(each[0] for each in hashed),
        Counter(each[-1] for each in hashed),
        Counter(one for each in hashed for one in set(each)),
    ]
    words = np.unique(hashes)
    counts = np.array([[place[each] for place in places] for each in words.tolist()], np.uint16)
    size = len(phrase)
    return Background(phrase, np.ones(size, bool), np.zeros(size, np.float16), words, counts)


def with_statute_book(background, evidence):
    """Return the background with the termhood of the phrases that score well in a statute book."""
    rankings = [score_phrases(evidence, run) for run in plan_scoring(evidence)]
    logit = np.concatenate([np.where(each.fault, -np.inf, each.logit) for each in rankings])
    # A concept gets its bonus wherever it is scored, so its termhood must not hold that too.
    is_concept = evidence.features(np.arange(evidence.phrases))["known_concept"]
    termhood = logit - BONUSES["known_concept"][0] * is_concept - TERMHOOD_FROM
    # One wording that many acts copy shows nothing of how a phrase is used.
    rows = np.flatnonzero((termhood > 0) & (evidence.candidates.usage.contexts[:] > 1))
    found = hash_phrases(evidence.candidates.word[rows], evidence.words.hashes)
    phrase = np.union1d(background.phrase, found)
    best = np.zeros(len(phrase), np.float16)
    np.maximum.at(best, phrase.searchsorted(found), termhood[rows].round(1))
    is_concept = np.isin(phrase, background.phrase)
    return replace(background, phrase=phrase, is_concept=is_concept, termhood=best)


def with_junk(background, language):
    """Return the background with a low termhood for the phrases that are labelled as junk."""
    junk = concepts_background(labelled_phrases(JUNK), language).phrase
    junk = np.setdiff1d(junk, background.phrase[background.is_concept])
    phrase = np.union1d(background.phrase, junk)
    is_concept, termhood = background.of_phrases(phrase)
    termhood[np.isin(phrase, junk)] = JUNK_TERMHOOD
    return replace(background, phrase=phrase, is_concept=is_concept, termhood=termhood)
