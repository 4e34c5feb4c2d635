"""What a collection can be set to do."""

from dataclasses import dataclass, fields

from lexema.classifier.learning import LEARNERS
from lexema.corpus.store import Store


@dataclass(frozen=True)
class Settings:
    accepted_only: bool = False  # index no predicted terms
    learner: str = LEARNERS[0]


def read_settings(store: Store) -> Settings:
    return Settings(*(store.setting(each.name, each.default) for each in fields(Settings)))
