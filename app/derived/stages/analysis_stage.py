"""Extracts the candidates, gathers the evidence on them, and ranks them without decisions."""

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
from lexema.classifier.syntax.spacy_parser import Parses, parsed_contexts
from lexema.corpus.messages import _, dump
from lexema.corpus.segments.language_check import language_warnings
from lexema.corpus.support import tables
from lexema.corpus.support.workers import together
from lexema.corpus.text.language import Language
from lexema.derived.stage_job import StageJob
from lexema.extractor.candidates import Candidates
from lexema.extractor.pipeline import find_candidates
from lexema.extractor.stream.blocks import build_stream


def build(job: StageJob) -> None:
    corpus, language, workers = job.corpus, job.language, job.workers()
    files = job.path(Candidates), job.path(WordFeatures)
    stream = build_stream(corpus, workers)

    # This process would only wait for its workers, so it does its own share beside each step.
    def describe_corpus() -> WordFeatures:
        tables.save(word_features(stream.vocabulary, language), files[1])
        job.seal()
        job.note({"warnings": dump(language_warnings(corpus))})
        return tables.load(WordFeatures, files[1])

    candidates, words = together(
        lambda: find_candidates(stream, workers, files[0]), describe_corpus
    )
    evidence = Evidence(candidates, language, words)
    tasks = [(*files, language, rows) for rows in plan_scoring(evidence)]
    scores = together(
        lambda: workers.run(_("Ranking candidates"), _score, tasks), lambda: job.seal(*files)
    )[0]
    parses = [each for each in job.by_segment("parses", Parses) if each]
    contexts, ranking = together(
        lambda: (
            parsed_contexts(parses, corpus, candidates.words)
            if parses
            else shallow_contexts(stream, evidence, workers)
        ),
        lambda: rank_candidates(evidence, scores),
    )
    job.keep(contexts)
    job.keep(ranking)


def _score(candidates: Path, words: Path, language: Language, rows: range) -> Ranking:
    found, features = tables.load(Candidates, candidates), tables.load(WordFeatures, words)
    return score_phrases(Evidence(found, language, features), rows)
