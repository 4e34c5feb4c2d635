"""The commands that save a backup and bring it back."""

import click

from lexema.cli import options
from lexema.cli.output import inert, print_either
from lexema.cli.update_reports import sizes


@options.command()
@click.argument("file", type=click.Path())
def backup(file: str, as_json: bool) -> None:
    """Save the documents, decisions and settings to one file, even while they are in use.

    An earlier backup of that name is replaced. `lexema recover` brings a backup back.

    \b
    lexema backup laws.backup
    """
    written = options.open_collection().backup(file)
    size = written.stat().st_size
    text = inert(f"Saved {written} ({size / 1e6:,.1f} MB).")
    print_either(as_json, {"file": str(written), "bytes": size}, lambda: click.echo(text))


@options.command()
@click.argument("file", type=click.Path())
def recover(file: str, as_json: bool) -> None:
    """Restore a backup as a collection in a new folder. The sources are not needed.

    \b
    lexema recover laws.backup -c recovered
    """
    from lexema.collection import Collection

    with Collection.recover(
        file, options.chosen_folder(), progress=options.progress_bars()
    ) as collection:
        state = collection.status()
    text = f"Recovered into {inert(state.collection)}.\n{sizes(state)}"
    print_either(as_json, state, lambda: click.echo(text))
