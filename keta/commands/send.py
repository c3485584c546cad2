"""keta send"""

import os
import time
from pathlib import Path
from typing import Any

import click
import httpx

from keta.commands.options import FILE
from keta.commands.output import whole_file

TRIES, LONGEST_PAUSE = 7, 2.0


@click.command()
@click.argument("file", type=FILE)
@click.option("--server", metavar="URL", required=True, help="Keta's address. The token is in KETA_TOKEN.")
@click.option("--project", type=int, metavar="ID", required=True, help="The number in the project's address.")
@click.option("--out", type=FILE, metavar="FILE", required=True, help="The coded copy: xlsx or csv.")
@click.option("--text-column", "text_columns", multiple=True, metavar="COLUMN", help="Guessed if not given.")
@click.option("--trust-codes", is_flag=True, help="Take the file's own codes as labels.")
@click.option(
    "--same-ids",
    type=click.Choice(["add", "update"]),
    help="What to do with rows that have earlier rows' ids and other names.",
)
def command(
    file: Path,
    server: str,
    project: int,
    out: Path,
    text_columns: tuple[str, ...],
    trust_codes: bool,
    same_ids: str | None,
) -> None:
    """Add FILE to a project on a Keta server, wait until it is coded, and save the coded copy."""
    format = {".xlsx": "xlsx", ".xlsm": "xlsx", ".csv": "csv"}.get(out.suffix.lower())
    token = os.environ.get("KETA_TOKEN", "").strip()
    if not (token and token.isascii()):
        raise click.UsageError("Put an API token in KETA_TOKEN. You can make one on your account page.")
    if format is None:
        raise click.UsageError("--out must end in .xlsx or .csv.")
    options = {"format": format, "text_columns": text_columns, "trusted": trust_codes}
    address = f"{server.rstrip('/')}/api/v1/projects/{project}/deliveries/"
    with (
        file.open("rb") as sent,
        whole_file(out, keep=(file,)) as coded,
        httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=300) as client,
    ):
        data = options | ({"same_ids": same_ids} if same_ids else {})
        delivery, pause = _call(client, "POST", address, data=data, files={"file": sent}).json(), 0.1
        while delivery["state"] == "working":
            time.sleep(pause := min(1.3 * pause, LONGEST_PAUSE))
            delivery = _call(client, "GET", f"{address}{delivery['id']}/").json()
        if delivery["state"] == "failed":
            raise click.ClickException(delivery["message"] or "The job was cancelled on the server.")
        coded.write(_call(client, "GET", f"{address}{delivery['id']}/file/").content)
    errors = delivery["row_errors"]
    unused = f" {errors:,} could not be used; see the file's page." if errors else ""
    guessed = f" {left:,} have only a guess, and wait for review." if (left := delivery["unsettled"]) else ""
    click.echo(f"Saved {out}: {delivery['rows']:,} rows.{guessed}{unused}")


def _call(client: httpx.Client, method: str, address: str, **content: Any) -> httpx.Response:
    """Every call is safe to repeat, so a broken connection or a restart of the server is waited out."""
    for failures in range(TRIES):
        time.sleep((2**failures - 1) / 4)
        try:
            response = client.request(method, address, **content)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
            raise click.UsageError("--server needs an address such as https://keta.example.org.") from error
        except httpx.TransportError as error:
            cause = f"The server did not answer: {error}"
            continue
        if response.is_success:
            return response
        cause = f"The server answered {response.status_code} {response.reason_phrase}. Check --server."
        if response.headers.get("Content-Type") == "application/json":
            cause = response.json().get("error", {}).get("message", cause)
        if response.status_code not in (429, 502, 503, 504):
            break
    raise click.ClickException(cause)
