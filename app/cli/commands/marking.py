"""The commands that mark texts as removed or revoked, and take the mark off."""

import click

from lexema.cli import options
from lexema.cli.update_reports import print_report


@options.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def remove(ids: tuple[str, ...], as_json: bool) -> None:
    """Take documents out of the index, until they are restored.

    Each ID is a hit's `document`. To hide an act by its name, or one article, use `revoke`.

    \b
    lexema remove leis/codigo-penal.txt
    """
    print_report(options.open_collection().remove(ids), as_json)


@options.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def restore(ids: tuple[str, ...], as_json: bool) -> None:
    """Put removed documents back.

    \b
    lexema restore leis/codigo-penal.txt
    """
    print_report(options.open_collection().restore(ids), as_json)


@options.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--note", metavar="TEXT", default="", help="What hits say about the revocation.")
@click.option("--undo", is_flag=True, help="Take the mark off again.")
def revoke(ids: tuple[str, ...], note: str, undo: bool, as_json: bool) -> None:
    """Mark acts or articles as revoked, so that only `search --revoked` finds them.

    Each ID is that of a document or a hit, or an act's name.

    \b
    lexema revoke "Lei 8.666" --note "Revogada pela Lei nº 14.133, de 2021"
    lexema revoke leis/codigo-penal.txt#art-240 --undo
    """
    print_report(options.open_collection().revoke(ids, note=note, undo=undo), as_json)
