"""Makes the imported links between terms searchable."""

from lexema.classifier.terms.thesaurus import Thesaurus
from lexema.corpus.store.decisions import Link
from lexema.derived.stage_job import StageJob


def build(job: StageJob, links: list[Link]) -> None:
    job.keep(Thesaurus.of(links, job.language))
