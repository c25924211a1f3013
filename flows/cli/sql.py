"""`ljp sql`."""

import sys
from typing import Annotated

import typer

from flows.cli.options import FormatOption, HomeOption


def register(app: typer.Typer) -> None:
    app.command(context_settings={"ignore_unknown_options": True})(sql)  # a query may open with a -- comment


def sql(
    query: Annotated[
        str | None, typer.Argument(metavar="[QUERY]", help="DuckDB's SQL; - reads standard input.")
    ] = None,
    output: FormatOption = "table",
    home: HomeOption = None,
) -> None:
    """Query the published tables. With no query, list the tables and views."""
    from flows.home import Home
    from flows.output import WRITERS, fetched
    from warehouse.query import CATALOG, execute
    from warehouse.schema.catalog import PUBLISHED
    from warehouse.views import VIEWS

    at, write = Home.at(home), WRITERS[output]
    if not (at.published / CATALOG).exists():
        typer.echo(f"Nothing is published in {at.root} yet, so every table is empty. See `ljp backfill`.", err=True)
    query = sys.stdin.read() if query == "-" else query
    if not query or query.isspace():
        tables = [(table.name, "table", table.row) for table in PUBLISHED.values()]
        write(sys.stdout, ("name", "type", "a_row_is"), [*tables, *((view.name, "view", view.row) for view in VIEWS)])
        return
    result = execute(at.published, query)
    if result and result.description:  # a comment alone has no result
        names, rows = fetched(result)
        if output == "table" and names == ["explain_key", "explain_value"]:
            typer.echo("\n".join(plan for _, plan in rows))
        else:
            write(sys.stdout, names, rows)
