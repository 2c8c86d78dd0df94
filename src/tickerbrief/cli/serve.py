"""`serve`."""

from typing import Annotated

import typer

app = typer.Typer()

Host = Annotated[str, typer.Option(metavar="H", help="The address to listen on.")]
Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")]
HOST, PORT = "127.0.0.1", 8750


@app.command()
def serve(context: typer.Context, host: Host = HOST, port: Port = PORT) -> None:
    """Serve the app and print its sign-in link. It also runs the schedules, unless a daemon does."""
    from tickerbrief.web import server

    server.serve(context.obj, host, port, typer.echo)
