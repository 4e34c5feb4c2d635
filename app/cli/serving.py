"""The command that runs the web application."""

from threading import Thread

import click

from lexema.cli.options import collection_option, open_collection
from lexema.cli.output import print_problems, print_warnings
from lexema.cli.updates import follow, print_report, watch_options
from lexema.corpus.errors import LexemaError


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port; 0 takes any free one.",
)
@watch_options
@collection_option
def serve(paths: tuple[str, ...], host: str, port: int, watch: bool, poll: bool) -> None:
    """Serve the search page, after indexing any PATH.

    \b
    lexema serve --port 8080
    lexema serve legislation/ --watch
    """
    from waitress.server import MultiSocketServer, create_server

    from lexema.corpus.sources import existing_paths
    from lexema.web import create_app

    found = existing_paths(paths)
    collection = open_collection(create=bool(found))
    if found:
        print_report(report := collection.index(found), as_json=False)
        print_problems(report.problems)
        print_warnings(report.warnings)
    collection.status()  # an empty collection fails here, and a missing index is rebuilt
    try:
        server = create_server(create_app(collection, host), host=host, port=port)
    except (OSError, ValueError) as error:
        raise LexemaError(f"Cannot listen on {host}:{port}: {error}") from error
    # A name such as localhost may give several sockets, each with a free port of its own.
    if isinstance(server, MultiSocketServer):
        host, port = server.effective_listen[0]
    else:
        port = int(server.getsockname()[1])
    address = f"[{host}]" if ":" in host else host
    click.echo(f"Lexema is at http://{address}:{port}/ (Ctrl-C stops it)", err=True)
    if watch or poll:
        # Ctrl-C reaches the main thread, so the work that has to stop cleanly runs there.
        Thread(target=server.run, daemon=True).start()
        follow(collection.watch(found, poll=poll), reports_first=False)
    else:
        server.run()
