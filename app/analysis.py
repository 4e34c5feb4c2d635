"""From a library's token ids to its candidates, their evidence and their unaided ranking."""

from dataclasses import replace
from pathlib import Path

from lexema.cache import Cache, Manifest, new_name
from lexema.classifier.features import Evidence
from lexema.classifier.lexicon import WordFeatures, word_features
from lexema.classifier.ranking import Ranking, plan_scoring, rank_candidates, score_phrases
from lexema.classifier.shallow import shallow_contexts
from lexema.classifier.syntax import parsed_contexts
from lexema.corpus import tables
from lexema.corpus.foreign import language_warnings
from lexema.corpus.language import Language
from lexema.corpus.library import Library
from lexema.corpus.work import Workshop, together
from lexema.extractor.blocks import lay_out
from lexema.extractor.candidates import Candidates
from lexema.extractor.gathering import find_candidates
from lexema.parsing import segment_parses


def analyse(
    cache: Cache, manifest: Manifest, library: Library, workshop: Workshop
) -> tuple[Manifest, Evidence, Ranking]:
    """The results are saved in the cache, under the name that the new manifest has for them."""
    name, language = new_name(), library.language
    files = cache.table(name, Candidates), cache.table(name, WordFeatures)
    # Parsing comes first, so that a model that cannot be loaded is reported at once.
    parses = segment_parses(cache, manifest, library, workshop)
    text = lay_out(library, workshop)

    # This process would only wait for its workers, so it does its own share beside each step.
    def describe_library() -> tuple[Manifest, WordFeatures]:
        words = cache.keep(name, word_features(text.vocabulary, language))
        return replace(cache.seal(manifest), warnings=language_warnings(library)), words

    candidates, described = together(
        lambda: find_candidates(text, workshop, files[0]), describe_library
    )
    manifest, words = described
    manifest = replace(manifest, analysis=name, analysed=manifest.layout)
    evidence = Evidence(candidates, language, words)
    tasks = [(*files, language, rows) for rows in plan_scoring(evidence)]
    scores, manifest = together(
        lambda: workshop.run("Ranking candidates", _score, tasks), lambda: cache.seal(manifest)
    )
    contexts, unaided = together(
        lambda: (
            parsed_contexts(parses, library, candidates.words)
            if parses
            else shallow_contexts(text, evidence, workshop)
        ),
        lambda: rank_candidates(evidence, scores),
    )
    evidence.contexts = cache.keep(name, contexts)
    return manifest, evidence, cache.keep(name, unaided)


def _score(candidates: Path, words: Path, language: Language, rows: range) -> Ranking:
    found, features = tables.load(Candidates, candidates), tables.load(WordFeatures, words)
    return score_phrases(Evidence(found, language, features), rows)
