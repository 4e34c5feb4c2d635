"""The command that says what a collection holds."""

import click

from lexema.cli import options
from lexema.cli.output import inert, print_json, print_warnings
from lexema.cli.update_reports import sizes


@options.command()
@click.option("--check", is_flag=True, help="Read all files through, and rebuild a damaged index.")
def status(check: bool, as_json: bool) -> None:
    """Show the collection's size, sources and skipped files.

    \b
    lexema status
    """
    collection = options.open_collection()
    if check and not collection.check():
        print_warnings(["The index was damaged, and has been rebuilt."])
    state = collection.status()
    if as_json:
        print_json(state)
        return
    click.echo(f"Collection {inert(state.collection)} ({state.lang})\n{sizes(state)}")
    for name, path in state.sources.items():
        click.echo(inert(f"Source {name}: {path}"))
    click.echo(inert(f"Whoosh indexes: {state.word_index}, {state.term_index}"))
    for problem in state.problems:
        click.echo(inert(f"Skipped {problem}"))
    print_warnings(state.warnings)
