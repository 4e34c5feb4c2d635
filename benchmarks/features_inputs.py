"""What the features are tried on. Each is chosen from the collection, as one of its costliest."""

from collections import Counter
from typing import NamedTuple

from lexema import Collection
from lexema.corpus.text.table_rows import is_row

WORD = "crime"
LONG_ACTS = 20  # that are looked through for former wordings and tables
BEST_TERMS = 300  # that are looked through for definitions


class Inputs(NamedTuple):
    article: str  # the best hit of WORD
    document: str  # of that hit
    act: str  # the one with most articles
    linked: str  # the article that most links lead to
    citation: str  # of an article, by the name of the longest act that has one
    defined: str  # a term with many definitions
    reworded: str | None  # an article with many former wordings
    tabled: str | None  # an article with a long table
    repealed: str | None  # what the latest repeal ends


def choose_inputs(collection: Collection) -> Inputs:
    hit = collection.search(WORD).hits[0]
    acts = sorted(collection.acts.list(), key=lambda act: -act.articles)
    targets = (link.target for link in collection.iter_links() if "#" in (link.target or ""))
    terms = (each.term for each in collection.terms.list(limit=BEST_TERMS, act=acts[0].id))
    passages = [each for act in acts[:LONG_ACTS] for each in collection.show(act.id).passages]
    reworded = Counter(each.wording_of for each in passages if each.status == "former")
    rows = Counter(each.id for each in passages for line in each.text.split("\n") if is_row(line))
    return Inputs(
        article=hit.id,
        document=hit.document,
        act=acts[0].id,
        linked=Counter(targets).most_common(1)[0][0],
        citation=f"art. 2 {next(act.names[0] for act in acts if act.names)}",
        defined=max(terms, key=lambda term: len(collection.define(term))),
        reworded=max(reworded, key=reworded.get, default=None),
        tabled=max(rows, key=rows.get, default=None),
        repealed=next((each.id for each in collection.repeals.list(limit=1)), None),
    )
