"""The commands about variants and their maps."""

import click

from judge.cli.invocation import Invocation, pass_invocation
from judge.cli.output import say, say_json, say_table


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON: for one variant, its start, borders and supply.")
@pass_invocation
def variants(invocation: Invocation, name: str | None, as_json: bool) -> None:
    """List the variants, or give one's rules, powers and abbreviations.

    \b
    Example:
      judge variants standard
    """
    from judge.host.help import variant_titles

    catalogue = invocation.office.catalogue
    if name and as_json:
        say_json(catalogue.variant(name).ruleset({}).facts())
    elif name:
        say(catalogue.variant(name).ruleset({}).manual())
    elif as_json:
        say_json(catalogue.names())
    else:
        say_table(("Variant", "Title"), list(variant_titles(catalogue)))
