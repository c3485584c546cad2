import click

from keta.startup import open_database


@click.command("prune")
def command() -> None:
    """Delete old predictions, model files, exports and jobs now. Workers do the same once a day."""
    open_database()
    from annotation.jobs.kinds import KINDS
    from annotation.jobs.runner import run_now

    for kind in [kind for kind in KINDS.values() if kind.every]:
        job = run_now(kind)
        if job.failure:
            raise click.ClickException(f"{job.title}: {job.message}")
        counts = ", ".join(f"{count} {name}" for name, count in (job.result or {}).items())
        click.echo(f"{job.title}: {'left to a worker' if job.is_active else counts}")
