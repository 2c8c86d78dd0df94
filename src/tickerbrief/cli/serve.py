"""`serve`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8750,
) -> None:
    """Serve the app and print its sign-in link. It also runs the schedules, unless a daemon does."""
    from tickerbrief.web import server

    server.serve(context.obj, host, port, typer.echo)
