"""Finds the definitions in each new segment, and gathers those of all segments."""

from lexema.classifier.terms.defined_terms import defined_terms
from lexema.classifier.terms.definition_table import DefinedTerms, DefinitionTable
from lexema.corpus.messages import _
from lexema.derived.stage_job import StageJob


def build(job: StageJob) -> None:
    shares = job.keep_by_segment(DefinedTerms, _("Finding definitions"), defined_terms)
    job.keep(DefinitionTable.of(job.corpus, shares))
