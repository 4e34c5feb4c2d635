"""Works out what ranking knows of each passage before any query."""

from lexema.classifier.terms.definition_table import DefinitionTable
from lexema.corpus.links.link_table import LinkTable
from lexema.derived.stage_job import StageJob
from lexema.search.ranking.traits import SegmentTraits, build_standing


def build(job: StageJob) -> None:
    shares = [each for each in job.by_segment("traits", SegmentTraits) if each]
    links, definitions = job.table("links", LinkTable), job.table("definitions", DefinitionTable)
    job.keep(build_standing(job.corpus, shares, links, definitions))
