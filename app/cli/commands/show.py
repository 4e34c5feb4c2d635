"""The command that prints an article or an act."""

from typing import TYPE_CHECKING

import click

from lexema.cli import options
from lexema.cli.legal_text import STRIKE, laid_out
from lexema.cli.output import (
    counted,
    inert,
    print_copies,
    print_json,
    print_later_act,
    print_repeal,
    print_standing,
)
from lexema.corpus.text.dates import known_date

if TYPE_CHECKING:
    from lexema.search.browse.lookup import Shown
    from lexema.search.browse.passage_text import PassageText


@options.command()
@click.argument("name", metavar="ID", nargs=-1, required=True)
def show(name: tuple[str, ...], as_json: bool) -> None:
    """Print an article, by a hit's id or a citation; or an act, by its id, name or alias.

    \b
    lexema show leis/codigo-penal.txt#art-5
    lexema show art. 121 CP
    lexema show CPC
    """
    shown = options.open_collection().show(" ".join(name))
    if as_json:
        print_json(shown)
        return
    click.secho(inert(shown.title or shown.id), bold=True)
    click.secho(inert(" · ".join(filter(None, [shown.source, known_date(shown.date)]))), dim=True)
    print_copies(shown.copies)
    _print_link_counts(shown)
    print_standing(shown.path, shown.status, shown.note, ocr=shown.ocr)
    print_later_act(shown)
    if shown.note and not shown.revoked:
        click.secho(inert(shown.note), fg="yellow")
    if any(passage.struck for passage in shown.passages):
        click.secho(f"Text between {STRIKE} is struck out, and is not in force.", dim=True)
    ids = {passage.id for passage in shown.passages}
    for passage in shown.passages:
        # An article's revoked paragraphs are printed in their places.
        if passage.wording_of not in ids or (passage.status == "former" and not shown.former):
            _print_passage(passage, shown)
    for passage in shown.former:
        _print_passage(passage, shown)


def _print_link_counts(shown: "Shown") -> None:
    counts = [
        f"{verb} by {counted(count, noun)}"
        for verb, count, noun in [
            ("Amended", shown.amended_by, "act"),
            ("Cited", shown.cited_by, "passage"),
        ]
        if count
    ]
    if counts:
        click.secho(" · ".join([*counts, "`lexema links` lists the links"]), dim=True)


def _print_passage(passage: "PassageText", shown: "Shown") -> None:
    from lexema.corpus.legal.patterns import ARTICLE, ARTICLE_IN_TITLE

    click.echo()
    # A record that is one article may have its label only in its title.
    label = ARTICLE_IN_TITLE.search(passage.title) if passage.title != shown.title else None
    lines = list(laid_out(passage.full_text, passage.struck))
    if label and not any(map(ARTICLE.match, passage.full_text.split("\n"))):
        click.secho(inert(passage.title[label.start() :].strip()), bold=True)
    is_apart = passage.status != shown.status
    if is_apart:
        print_standing([], passage.status, passage.note)
    if passage.repealed_by != shown.repealed_by:
        print_repeal(passage.repealed_by)
    if passage.status == "former" or passage.id == shown.id:
        ended = "Replaced by" if passage.status == "former" and not passage.note else "Ended by"
        for verb, act in ("Wording given by", passage.given_by), (ended, passage.ended_by):
            if act:
                click.secho(inert(f"{verb} {act.name}{f' · {act.id}' * bool(act.id)}"), dim=True)
    if passage.wording_of and (passage.id == shown.id):
        click.secho(inert(f"The article as it stands: {passage.wording_of}"), fg="yellow")
    click.echo("\n".join("| " * is_apart + line for line in lines))
