"""Keys the aliases that people gave to acts as a query's words are keyed."""

from lexema.corpus.store.aliases import key_of
from lexema.derived.stage_job import StageJob


def build(job: StageJob, aliases: dict[str, list[str]]) -> None:
    job.note({key_of(alias, job.language): acts for alias, acts in aliases.items()})
