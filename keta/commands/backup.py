import os
from datetime import datetime
from pathlib import Path

import click

from keta.commands.output import whole_file
from keta.startup import using_database


@click.command("backup")
@click.argument("archive", type=click.Path(path_type=Path), default=".")
def command(archive: Path) -> None:
    """Save the database, uploads and models to ARCHIVE, a file or a folder. The server may keep running."""
    if archive.is_dir():
        archive /= f"keta-{datetime.now():%Y%m%d-%H%M%S}.zip"
    if not archive.parent.is_dir():
        raise click.ClickException(f"There is no folder {archive.parent}.")
    if archive.exists() and not archive.is_file():
        raise click.ClickException(f"{archive} is a device or a pipe. Name a file or a folder.")
    with using_database():
        from django.db import connection

        from keta.backups.backup import write_backup

        if (
            connection.vendor == "sqlite"
            and archive.resolve() == Path(connection.settings_dict["NAME"]).resolve()
        ):
            raise click.ClickException(f"{archive} is the database itself. Name the archive to write.")
        with whole_file(archive, private=True) as file:  # it holds everyone's data and password hashes
            manifest = write_backup(file)
            file.flush()
            os.fsync(file.fileno())
    for name in manifest["missing"]:
        click.echo(f"keta: The database names {name}, which is not in storage.", err=True)
    click.echo(f"Saved {sum(manifest['rows'].values()):,} rows and {manifest['files']:,} files to {archive}")
