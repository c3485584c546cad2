import sys
from typing import TYPE_CHECKING

import click

from classifier.messages import InputError
from keta.startup import open_database

if TYPE_CHECKING:
    from annotation.accounts.models import User

password_option = click.option(
    "--password-stdin", is_flag=True, help="Read the password from standard input instead of asking for it."
)


@click.group("user")
def command() -> None:
    """Manage accounts."""


@command.command("add")
@click.argument("name")
@click.option("--admin", is_flag=True, help="Let the user manage accounts and see every project.")
@password_option
def add(name: str, admin: bool, password_stdin: bool) -> None:
    """Create an account."""
    open_database()
    from annotation.accounts.users import add_user

    add_user(name, ask_password(password_stdin), administrator=admin)
    click.echo(f"{name} can now sign in.")


@command.command("password")
@click.argument("name")
@password_option
def password(name: str, password_stdin: bool) -> None:
    """Set a new password, and end the user's sessions, tokens and invitations."""
    open_database()
    from annotation.accounts.users import reset_password

    reset_password(find_user(name), ask_password(password_stdin))
    click.echo(f"{name} has a new password.")


@command.command("token")
@click.argument("name")
@click.option("--purpose", default="command line", help="The token's name on the account page.")
def token(name: str, purpose: str) -> None:
    """Print a new API token for the user."""
    open_database()
    from annotation.accounts.tokens import issue_token

    click.echo(issue_token(find_user(name), purpose[:100])[1])


@command.command("list")
def list_users() -> None:
    """Show all accounts."""
    open_database()
    from annotation.accounts.models import User

    for user in User.objects.all():
        notes = ["administrator"] * user.is_staff + ["switched off"] * (not user.is_active)
        click.echo("\t".join([user.username, *notes]))


def find_user(name: str) -> "User":
    from annotation.accounts.users import user_named

    user = user_named(name)
    if user is None:
        raise InputError("There is no account named %(name)s. `keta user list` shows them all.", name=name)
    return user


def ask_password(from_stdin: bool) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n")
    return click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True)
