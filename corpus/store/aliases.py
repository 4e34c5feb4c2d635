"""The aliases that people gave to acts, or took from them. They are stored as typed.

A setting lists every alias, with the acts that it names among those that records give a name.
An alias of a single document is a mark, so that it follows the text when its id changes.
"""

from lexema.corpus.legal.acts import alias_key
from lexema.corpus.segments.metadata import act_key
from lexema.corpus.store.catalogue import add_mark, entry_at, find_entries, load_documents
from lexema.corpus.store.database import Store
from lexema.corpus.text.language import Language
from lexema.corpus.text.tokens import read_words

SETTING = "aliases"


def named_acts(store: Store) -> dict[str, list[str]]:
    """Return, by alias, the keys of its acts, without those that are single documents."""
    return dict(store.setting(SETTING, {}))


def read_aliases(store: Store) -> dict[str, list[str]]:
    """Return, by alias, the keys of the acts that it names, in place of any default ones."""
    aliases = named_acts(store)
    marks = "SELECT note, document FROM marks WHERE kind = 'alias' AND document NOT NULL"
    for alias, row in store.run(marks):
        for document in load_documents(store, [entry_at(store, row)]):
            key = act_key(document.source, document.act)
            aliases[alias] = sorted({*aliases.get(alias, []), key})
    return aliases


def key_of(alias: str, language: Language) -> str:
    return alias_key(read_words(alias, language), language)


def write_alias(store: Store, alias: str, acts: list[str], language: Language) -> None:
    key = key_of(alias, language)
    with store.transaction():
        aliases = named_acts(store)
        for earlier in [each for each in aliases if key_of(each, language) == key]:
            del aliases[earlier]
            store.run("DELETE FROM marks WHERE kind = 'alias' AND note = ?", earlier)
        ids = [act.split("/", n + 1)[-1] for act in acts for n in range(act.count("/"))]
        rows = {act_key(each.source, each.id): each.row for each in find_entries(store, ids)}
        for act in rows.keys() & acts:
            add_mark(store, rows[act], "alias", note=alias)
        store.set_setting(SETTING, aliases | {alias: [act for act in acts if act not in rows]})
