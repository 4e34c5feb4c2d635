"""The command that runs the web application."""

import click

from lexema.cli.options import collection_option, open_collection
from lexema.corpus.errors import LexemaError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="Port."
)
@collection_option
def serve(host: str, port: int) -> None:
    """Serve the search page.

    \b
    lexema serve --port 8080
    """
    import waitress

    from lexema.web import create_app

    collection = open_collection()
    collection.status()  # an empty collection fails here, and a missing index is rebuilt
    try:
        server = waitress.create_server(create_app(collection, host), host=host, port=port)
    except (OSError, ValueError) as error:
        raise LexemaError(f"Cannot listen on {host}:{port}: {error}") from error
    address = f"[{host}]" if ":" in host else host
    port = getattr(server, "effective_port", port)
    click.echo(f"Lexema is at http://{address}:{port}/ (Ctrl-C stops it)", err=True)
    server.run()
