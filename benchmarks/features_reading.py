"""The features that read the law: articles, acts, links, definitions and repeals."""

from collections.abc import Iterator

from benchmarks.features_inputs import WORD, Inputs
from benchmarks.features_interfaces import Command, Feature, get, tool

LISTED = 50  # as on a page


def reading_features(inputs: Inputs) -> Iterator[Feature]:
    yield from _texts(inputs)
    yield from _links(inputs)
    yield Feature(
        "Define a term",
        lambda c: c.define(inputs.defined),
        Command("define", inputs.defined),
        get("api/define", term=inputs.defined),
        tool=tool("define", term=inputs.defined),
    )
    yield from _register()


def _showing(name: str, id: str, page: object) -> Feature:
    return Feature(
        name,
        lambda c: c.show(id),
        Command("show", id),
        get("api/documents", id=id),
        page,
        tool("read", id=id, former=True),
    )


def _texts(inputs: Inputs) -> Iterator[Feature]:
    act = inputs.act
    yield _showing("Show an article", inputs.article, get("read", id=inputs.article, q=WORD))
    yield _showing("Show one by its citation", inputs.citation, get("read", id=inputs.citation))
    for name, id in ("Show former wordings", inputs.reworded), ("Show a table", inputs.tabled):
        if id:
            yield _showing(name, id, get("read", id=id))
    yield Feature("Open the longest act", lambda c: c.read_act(act), page=get("act", id=act))
    yield Feature(
        "Its contents",
        lambda c: c.outline(act),
        page=get("act/outline", id=act),
        tool=tool("contents", id=act),
    )
    yield _showing("Its whole text", act, get("act", id=act, whole=1))


def _links(inputs: Inputs) -> Iterator[Feature]:
    for name, id in ("the most linked article", inputs.linked), ("the longest act", inputs.act):
        yield Feature(
            f"Links of {name}",
            lambda c, id=id: c.links(id, limit=LISTED),
            Command("links", id),
            get("api/links", id=id),
            get("read/cited-by", id=id),
            tool("links", id=id),
        )


def _register() -> Iterator[Feature]:
    for name, text in ("List the acts", ""), ("Find an act", "código"):
        yield Feature(
            name,
            lambda c, text=text: c.acts.list(text, limit=LISTED),
            Command("acts", "list", text),
            get("api/acts", q=text),
            get("acts", q=text),
            tool("acts", name=text),
        )
    yield Feature(
        "List the doubtful acts",
        lambda c: c.acts.list(doubtful=True, limit=LISTED),
        Command("acts", "list", "--doubtful"),
        get("api/acts", doubtful=1),
        get("workbench/acts"),
    )
    yield Feature(
        "List the repeals",
        lambda c: c.repeals.list(limit=LISTED),
        Command("repeals", "list"),
        get("api/repeals"),
        get("workbench/repeals"),
    )
