"""The `keta` command. A subcommand's module is imported only when it is asked for, so help is instant."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from classifier.messages import InputError

COMMANDS = {
    "serve": "Start the web application and its worker.",
    "train": "Learn from coded examples and a rubricator, and save a model.",
    "classify": "Give every name in a file its code.",
    "send": "Have a Keta server code a file, and save the coded copy.",
    "evaluate": "Measure methods on coded examples.",
    "inspect": "Show how a table is read.",
    "worker": "Run background jobs.",
    "backup": "Save the database, uploads and models to one archive.",
    "restore": "Bring an installation back from a backup.",
    "user": "Manage accounts.",
    "prune": "Delete old models and files that nothing uses.",
}


class LazyCommands(click.Group):
    """Each subcommand is `command` in keta/commands/NAME.py."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"keta.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise  # `keta inspect | head`: click ends quietly
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error
        except MemoryError as error:
            raise click.ClickException("There is not enough memory for this job.") from error


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="keta-coder", prog_name="keta")
def keta() -> None:
    """Give short texts their codes in a large hierarchical classifier."""


def main() -> None:
    """Run a command. A failure is one line on standard error, with status 1, or 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console's code page may lack the letters of a name
    atexit.register(gc.freeze)  # or the last collection walks all that was loaded
    try:
        status = keta.main(prog_name="keta", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as bare:
        bare.show()
        status = bare.exit_code
    except click.ClickException as error:
        click.echo("keta: " + " ".join(error.format_message().split()), err=True)
        status = error.exit_code
    except click.Abort:
        click.echo("keta: Interrupted.", err=True)
        status = 130
    sys.exit(status if isinstance(status, int) else 0)
