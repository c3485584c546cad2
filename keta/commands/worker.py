import time
from contextlib import suppress

import click

from annotation.jobs.kinds import Lane
from keta.startup import open_database, stop_on_signals

# The two lanes that train are started together, so no choice of workers leaves out some trainings.
CHOICES: dict[str, list[Lane]] = {
    "quick": ["quick"],
    "long": ["medium", "long"],
    "background": ["background"],
}


@click.command("worker")
@click.option(
    "--lane",
    "lanes",
    type=click.Choice(list(CHOICES)),
    multiple=True,
    default=list(CHOICES),
    help="Take only these jobs: quick (files), long (training, classification), background (experiments).",
)
def command(lanes: tuple[str, ...]) -> None:
    """Run background jobs, one process a lane. Any number of these commands share the work."""
    open_database()
    from keta.supervisor import supervised_workers

    stop_on_signals()
    with suppress(KeyboardInterrupt), supervised_workers([lane for name in lanes for lane in CHOICES[name]]):
        click.echo(f"Keta's worker is taking jobs: {', '.join(lanes)}. Ctrl-C stops it.")
        while True:
            time.sleep(60)
