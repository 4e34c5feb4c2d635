"""The command that runs the web application."""

import click

from lexema.cli.options import collection_option, open_collection
from lexema.corpus.errors import LexemaError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port; 0 takes any free one.",
)
@collection_option
def serve(host: str, port: int) -> None:
    """Serve the search page.

    \b
    lexema serve --port 8080
    """
    from waitress.server import MultiSocketServer, create_server

    from lexema.web import create_app

    collection = open_collection()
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
    server.run()
