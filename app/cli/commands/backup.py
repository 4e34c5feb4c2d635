"""Commands that save a collection to one file, and bring it back."""

import click

from lexema.cli.options import (
    chosen_folder,
    common_options,
    open_collection,
    progress_bars,
)
from lexema.cli.output import inert, print_json
from lexema.cli.update_reports import sizes


@click.command()
@click.argument("file", type=click.Path())
@common_options
def backup(file: str, as_json: bool) -> None:
    """Save the documents, decisions and settings to one file, even while they are in use.

    An earlier backup of that name is replaced. `lexema recover` brings a backup back.

    \b
    lexema backup laws.backup
    """
    written = open_collection().backup(file)
    size = written.stat().st_size
    if as_json:
        print_json({"file": str(written), "bytes": size})
    else:
        click.echo(inert(f"Saved {written} ({size / 1e6:,.1f} MB)."))


@click.command()
@click.argument("file", type=click.Path())
@common_options
def recover(file: str, as_json: bool) -> None:
    """Restore a backup as a collection in a new folder. The sources are not needed.

    \b
    lexema recover laws.backup -c recovered
    """
    from lexema.collection import Collection

    with Collection.recover(file, chosen_folder(), progress=progress_bars()) as collection:
        state = collection.status()
    if as_json:
        print_json(state)
    else:
        click.echo(f"Recovered into {inert(state.collection)}.\n{sizes(state)}")
