from pathlib import Path

import click

from keta.commands.backup import command as backup
from keta.startup import using_database


@click.command("restore")
@click.argument("archive", type=click.Path(path_type=Path))
@click.option(
    "--replace", is_flag=True, help="Replace an installation that has accounts, after backing it up."
)
@click.pass_context
def command(context: click.Context, archive: Path, replace: bool) -> None:
    """Bring an installation back from ARCHIVE, into SQLite or PostgreSQL. Stop its servers first."""
    with using_database():
        from django.conf import settings

        from keta.backups.restore import has_accounts, is_in_use, read_manifest, restore

        manifest = read_manifest(archive)
        if is_in_use():
            raise click.ClickException("The database is in use. Stop `keta serve` and `keta worker` first.")
        if has_accounts():
            if not replace:
                raise click.ClickException(
                    "This installation is not empty. Use a new KETA_HOME or database, or add --replace."
                )
            copies = settings.KETA_HOME / "copies"
            copies.mkdir(exist_ok=True)
            context.invoke(backup, archive=copies)
        restore(archive, manifest)
    for name in manifest["missing"]:
        click.echo(f"keta: The database names {name}, which was lost before the backup was made.", err=True)
    click.echo(
        f"Restored {sum(manifest['rows'].values()):,} rows and {manifest['files']:,} files from {archive}"
    )
