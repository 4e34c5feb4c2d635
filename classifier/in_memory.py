"""The whole classifier in one call, for texts that are in no collection."""

from dataclasses import replace

from lexema.classifier.features.evidence import Evidence
from lexema.classifier.learners.choices import LEARNERS
from lexema.classifier.learners.relearn import decided_phrases, relearn
from lexema.classifier.scoring.base_ranking import rank_candidates
from lexema.classifier.syntax.shallow_parser import shallow_contexts
from lexema.classifier.terms.defined_terms import defined_terms
from lexema.classifier.terms.definition_table import DefinitionTable
from lexema.classifier.terms.term import Decisions
from lexema.classifier.terms.written_forms import count_terms
from lexema.classifier.validation.defined_phrases import predict_defined
from lexema.classifier.validation.statuses import Validation
from lexema.corpus.segments.corpus import Corpus
from lexema.corpus.support.workers import open_workers
from lexema.extractor.candidates import Candidates
from lexema.extractor.stream.blocks import build_stream


def classify(
    corpus: Corpus, candidates: Candidates, decisions: Decisions, learner: str = LEARNERS[0]
) -> Validation:
    """Rank a corpus's candidates, learn from any decisions, and give each candidate a status."""
    evidence = Evidence(candidates, corpus.language)
    if decided := decided_phrases(evidence, decisions):
        with open_workers(0) as workers:
            evidence.contexts = shallow_contexts(build_stream(corpus, workers), evidence, workers)
    ranking = relearn(evidence, rank_candidates(evidence), decided, learner)
    shares = [defined_terms(segment, corpus.language) for segment in corpus.segments]
    definitions = DefinitionTable.of(corpus, shares)
    ranking, defined = predict_defined(ranking, candidates, definitions)
    defined = replace(defined, frequency=count_terms(corpus, defined.terms()))
    return Validation(candidates, ranking, decisions, defined=defined)
