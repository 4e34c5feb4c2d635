"""A plain model of what the users of a collection mean, with no ids, digests or index.

Each text has a word of its own, by which a test finds it whatever id the collection gave it.
"""

import json
from dataclasses import dataclass, field
from itertools import count
from random import Random

SENTENCES = [
    "O crime militar é julgado pelo tribunal militar.",
    "Quem comete crime eleitoral sofre pena de dois anos.",
    "O Ministério Público promove a ação penal por crimes militares.",
    "A pena de prisão cabe no abuso de poder, ouvido o Ministério Público.",
    "As ações penais por Crime Eleitoral correm no tribunal, com pena de três anos.",
    "Não há pena de prisão sem lei, nem crime, militar ou não.",
]


def invented_word(seed):
    random = Random(seed)
    return "".join(random.choice("bdfgjlmnprtv") + random.choice("aiu") for _ in range(5))


@dataclass(eq=False)
class Text:
    word: str
    body: str
    id: str = ""  # in a table that has ids
    removed: bool = False
    revoked: bool = False
    is_broken: bool = False  # its row cannot be read for now

    @property
    def state(self):
        return "absent" if self.removed else "revoked" if self.revoked else "in force"


@dataclass(eq=False)
class BadRow:
    """A row that holds no text: its cell is empty, or the row cannot be read."""

    id: str
    is_broken: bool
    body: str = ""


@dataclass(eq=False)
class Table:
    has_ids: bool
    rows: list = field(default_factory=list)  # each a Text or a BadRow
    ids: count = field(default_factory=lambda: count(1))  # so all tables share their ids

    def content(self, name):
        columns = ["id", "texto", "turma"][not self.has_ids :]
        is_json = name.endswith(".jsonl")
        lines = [] if is_json else [",".join(columns)]
        for row in self.rows:
            cells = [row.id, row.body, "Pleno"][not self.has_ids :]
            if is_json:
                line = json.dumps(dict(zip(columns, cells, strict=True)))
            else:
                line = ",".join(f'"{cell}"' for cell in cells)
            lines.append(line + ",sobra,outra" * row.is_broken)
        return "\n".join(lines)


def texts_of(content):
    return [row for row in getattr(content, "rows", [content]) if isinstance(row, Text)]


def written(name, content):
    return (content.content(name) if isinstance(content, Table) else content.body).encode()


@dataclass
class PlainCollection:
    files: dict = field(default_factory=dict)  # by name: a Text or a Table
    uploads: dict = field(default_factory=dict)  # the same
    made: list = field(default_factory=list)  # every text that ever was
    erased: list = field(default_factory=list)
    log: list = field(default_factory=list)  # the decisions that stand: (author, term, status)
    seeds: count = field(default_factory=count)

    def new_text(self, sentence, id_=""):
        words = [invented_word(next(self.seeds)) for _ in range(8)]
        self.made.append(Text(words[0], f"Caso {' '.join(words)}. {sentence}", id_))
        return self.made[-1]

    def edit(self, text):
        text.body += f" Nota {invented_word(next(self.seeds))}."

    @property
    def texts(self):
        held = [*self.files.values(), *self.uploads.values()]
        return [text for each in held for text in texts_of(each)]

    @property
    def states(self):
        """By word, for every text that ever was."""
        return {text.word: "absent" for text in self.made} | {t.word: t.state for t in self.texts}

    @property
    def decisions(self):
        return {term: status for _, term, status in self.log}

    def undo_last(self, author):
        self.log.pop(max(n for n, (by, *_) in enumerate(self.log) if by == author))
