"""Parses each new segment with the spaCy model that the settings name, if any."""

from lexema.classifier.syntax.spacy_parser import Parses, parse_segment
from lexema.corpus.segments.segment import Segment
from lexema.corpus.support import tables
from lexema.derived.stage_job import StageJob


def build(job: StageJob, model: str) -> None:
    for source, target in job.segments_to_build(Parses) if model else ():
        segment = tables.load(Segment, source)
        tables.save(parse_segment(segment, job.language, model, job.workers().progress), target)
