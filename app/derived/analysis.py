"""Keeps the parser's findings beside each segment, so that an update parses only new text.

From a library's token ids to its candidates, their evidence and their unaided ranking.
"""

import zlib
from dataclasses import replace
from pathlib import Path

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.features.lexicon import WordFeatures, word_features
from lexema.classifier.scoring.base_ranking import (
    Ranking,
    plan_scoring,
    rank_candidates,
    score_phrases,
)
from lexema.classifier.syntax.shallow_parser import shallow_contexts
from lexema.classifier.syntax.spacy_parser import Parses, parse_segment, parsed_contexts
from lexema.corpus.messages import _
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.segments.language_check import language_warnings
from lexema.corpus.support import tables
from lexema.corpus.support.workers import Workers, together
from lexema.corpus.text.language import Language
from lexema.derived.cache import Cache, Manifest, new_name
from lexema.extractor.candidates import Candidates
from lexema.extractor.pipeline import find_candidates
from lexema.extractor.stream.blocks import build_stream


def segment_parses(
    cache: Cache, manifest: Manifest, corpus: Corpus, workers: Workers
) -> list[Parses]:
    """One for each segment; none if the manifest names no model."""
    if not (model := manifest.syntax_model):
        return []
    found = []
    for name, segment in zip(manifest.segments, corpus.segments, strict=True):
        # The cache keeps a file for as long as its name ends with that of a live segment.
        path = cache.table(f"{zlib.crc32(model.encode())}_{name}", Parses)
        if not path.exists():
            parses = parse_segment(segment, corpus.language, model, workers.progress)
            tables.save(parses, workers.scratch / path.name).replace(path)
        found.append(tables.load(Parses, path))
    return found


def analyse(
    cache: Cache, manifest: Manifest, corpus: Corpus, workers: Workers
) -> tuple[Manifest, Evidence, Ranking]:
    """The results are saved in the cache, under the name that the new manifest has for them."""
    name, language = new_name(), corpus.language
    files = cache.table(name, Candidates), cache.table(name, WordFeatures)
    # Parsing comes first, so that a model that cannot be loaded is reported at once.
    parses = segment_parses(cache, manifest, corpus, workers)
    text = build_stream(corpus, workers)

    # This process would only wait for its workers, so it does its own share beside each step.
    def describe_corpus() -> tuple[Manifest, WordFeatures]:
        words = cache.keep(name, word_features(text.vocabulary, language))
        return replace(cache.seal(manifest), warnings=language_warnings(corpus)), words

    candidates, described = together(
        lambda: find_candidates(text, workers, files[0]), describe_corpus
    )
    manifest, words = described
    manifest = replace(manifest, analysis=name, analysed=manifest.layout)
    evidence = Evidence(candidates, language, words)
    tasks = [(*files, language, rows) for rows in plan_scoring(evidence)]
    scores, manifest = together(
        lambda: workers.run(_("Ranking candidates"), _score, tasks), lambda: cache.seal(manifest)
    )
    contexts, base = together(
        lambda: (
            parsed_contexts(parses, corpus, candidates.words)
            if parses
            else shallow_contexts(text, evidence, workers)
        ),
        lambda: rank_candidates(evidence, scores),
    )
    evidence.contexts = cache.keep(name, contexts)
    return manifest, evidence, cache.keep(name, base)


def _score(candidates: Path, words: Path, language: Language, rows: range) -> Ranking:
    found, features = tables.load(Candidates, candidates), tables.load(WordFeatures, words)
    return score_phrases(Evidence(found, language, features), rows)
