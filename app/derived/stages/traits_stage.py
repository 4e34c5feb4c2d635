"""Reads what each new segment's own text shows of its passages' standing."""

from lexema.corpus.messages import _
from lexema.derived.stage_job import StageJob
from lexema.search.ranking.traits import SegmentTraits, read_traits


def build(job: StageJob) -> None:
    job.keep_by_segment(SegmentTraits, _("Reading headings"), read_traits)
