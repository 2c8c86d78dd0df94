"""`models pull`."""

import typer

from tickerbrief.cli.perform import perform

app = typer.Typer()
models = typer.Typer(no_args_is_help=True, help="The small models that judge tripwires and search by meaning.")
app.add_typer(models, name="models")


@models.command()
def pull(context: typer.Context) -> None:
    """Download the small models (about 120 MB) into the Hugging Face cache, and test them. HF_HOME is honoured."""
    from tickerbrief.operations.models import PULL

    perform(context, PULL)
