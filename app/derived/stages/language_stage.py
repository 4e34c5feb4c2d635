"""Infers the function words of a language that is not built in."""

from lexema.derived.stage_job import StageJob
from lexema.extractor.stream.function_words import with_function_words


def build(job: StageJob) -> None:
    job.note(with_function_words(job.corpus, job.workers()).language.inferred)
