"""The names by which a collection's acts can be cited: `Collection.aliases`."""

import builtins
from dataclasses import dataclass

from lexema.corpus.errors import UsageError
from lexema.corpus.segments.metadata import LONGEST_VALUE
from lexema.corpus.store.aliases import key_of, read_aliases, write_alias
from lexema.corpus.text.cleaning import clean
from lexema.search.browse.lookup import acts_of, default_aliases, find_passages
from lexema.workspace.workspace import Workspace


@dataclass(frozen=True)
class Alias:
    alias: str
    act: str  # its source and id
    is_default: bool


class ActAliases:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def list(self, act: str | None = None) -> builtins.list[Alias]:
        """Return all the aliases of one act; or, with none, those that people added."""
        edits = read_aliases(self._workspace.store)
        added = [Alias(alias, key, False) for alias, keys in edits.items() for key in keys]
        if act is None:
            return added
        state = self._workspace.snapshot().searchable
        passages = find_passages(state, act)
        [key] = acts_of(state.corpus, passages)
        names = default_aliases(state.corpus, passages.item(0))
        kept = [n for n in names if key_of(n, state.corpus.language) not in state.aliases.edits]
        return [Alias(name, key, True) for name in kept] + [a for a in added if a.act == key]

    def add(self, alias: str, act: str) -> builtins.list[Alias]:
        """Let `alias` name this act, given by id or name, instead of any it named by default."""
        state = self._workspace.snapshot().searchable
        [key] = acts_of(state.corpus, find_passages(state, act))
        named = state.aliases.edits.get(self._key(alias), [])
        self._write(alias, builtins.list(dict.fromkeys([*named, key])))
        return self.list(key)

    def remove(self, alias: str) -> None:
        """Let `alias` name no act, whether it was added or is a default."""
        aliases, key = self._workspace.snapshot().searchable.aliases, self._key(alias)
        if not aliases.tokens(key) and not aliases.initials(key):
            raise UsageError(f"No act is called {alias!r}.")
        self._write(alias, [])

    def _key(self, alias: str) -> str:
        language = self._workspace.snapshot().corpus.language
        if len(alias) > LONGEST_VALUE or not (key := key_of(clean(alias), language)):
            raise UsageError(
                f"An alias has a content word or a number, and at most {LONGEST_VALUE} characters."
            )
        return key

    def _write(self, alias: str, acts: builtins.list[str]) -> None:
        workspace = self._workspace
        language = workspace.snapshot().corpus.language
        with workspace.writing() as builder:
            write_alias(workspace.store, " ".join(clean(alias).split()), acts, language)
            builder.update()
