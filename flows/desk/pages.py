"""Single-file pages. All text is escaped, and their own policy forbids scripts and anything from outside."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from flows.desk import wording
from flows.errors import UsageError
from warehouse.files import whole_file
from warehouse.schema.labels import label_of


def render(template: str, **context: object) -> str:
    return _environment().get_template(f"{template}.html").render(context)


def save(page: str, out: str | Path) -> None:
    out = Path(out)
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Name a file, such as {out / 'page.html'}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(out) as draft:
        draft.write_text(page, encoding="utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("flows.desk"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(wording=wording, label_of=label_of)
    environment.filters.update(
        whole=lambda number: "–" if number is None else f"{number:,.0f}",
        percent=lambda share: "–" if share is None else f"{share:.0%}",
        share_of=lambda part, whole: f"{100 * (part or 0) / (whole or 1):.2f}%",
    )
    return environment
