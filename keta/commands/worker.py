import time
from contextlib import suppress

import click

from annotation.jobs.kinds import LANES
from keta.startup import open_database, stop_on_signals


@click.command("worker")
@click.option(
    "--lane",
    "lanes",
    type=click.Choice(LANES),
    multiple=True,
    default=LANES,
    help="Take only these jobs: quick (files), long (training, classification), background (experiments).",
)
def command(lanes: tuple[str, ...]) -> None:
    """Run background jobs, one process a lane. Any number of these commands share the work."""
    open_database()
    from keta.supervisor import supervised_workers

    stop_on_signals()
    with suppress(KeyboardInterrupt), supervised_workers(lanes):
        click.echo(f"Keta's worker is taking jobs: {', '.join(lanes)}. Ctrl-C stops it.")
        while True:
            time.sleep(60)
