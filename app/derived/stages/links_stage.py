"""Finds the references in each new segment, and resolves those of all segments."""

from lexema.corpus.links.linking import link_corpus
from lexema.corpus.links.segment_links import SegmentLinks
from lexema.corpus.links.segment_reading import build_segment_links
from lexema.corpus.messages import _
from lexema.derived.stage_job import StageJob


def build(job: StageJob) -> None:
    shares = job.keep_by_segment(SegmentLinks, _("Finding references"), build_segment_links)
    for table in link_corpus(job.corpus, shares):
        job.keep(table)
