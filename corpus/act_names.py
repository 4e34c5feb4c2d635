"""The aliases that people gave to acts, or took from them. They are stored as typed."""

from lexema.corpus.language import Language
from lexema.corpus.metadata import alias_key
from lexema.corpus.phrase import read_words
from lexema.corpus.store import Store

SETTING = "aliases"


def read_aliases(store: Store) -> dict[str, list[str]]:
    """By alias: the keys of the acts that it names. It names no others by default."""
    aliases: dict[str, list[str]] = store.setting(SETTING, {})
    return aliases


def key_of(alias: str, language: Language) -> str:
    return alias_key(read_words(alias, language), language)


def alias_edits(store: Store, language: Language) -> dict[str, list[str]]:
    return {key_of(alias, language): acts for alias, acts in read_aliases(store).items()}


def write_alias(store: Store, alias: str, acts: list[str], language: Language) -> None:
    key = key_of(alias, language)
    others = {a: named for a, named in read_aliases(store).items() if key_of(a, language) != key}
    store.set_setting(SETTING, others | {alias: acts})


def rename_acts(store: Store, new_keys: dict[str, str]) -> None:
    aliases = read_aliases(store)
    renamed = {alias: [new_keys.get(key, key) for key in keys] for alias, keys in aliases.items()}
    if renamed != aliases:
        store.set_setting(SETTING, renamed)
