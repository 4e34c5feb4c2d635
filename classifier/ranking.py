"""Scores every candidate."""

import numpy as np

from lexema.classifier.features import Evidence
from lexema.classifier.formula import formula_logits
from lexema.classifier.validation import Ranking
from lexema.corpus.language import Language
from lexema.extractor.candidates import Candidates

CHUNK_SIZE = 1 << 15


def rank_candidates(candidates: Candidates, language: Language) -> Ranking:
    """N-grams that only SENTA found have a gap or a function word at an edge; they score 0."""
    evidence = Evidence(candidates, language)
    score = np.zeros(len(candidates), np.float32)
    for start in range(0, evidence.phrases, CHUNK_SIZE):
        rows = np.arange(start, min(start + CHUNK_SIZE, evidence.phrases))
        score[rows] = 1 / (1 + np.exp(-formula_logits(evidence.features(rows))))
    return Ranking(score)
