"""An estimate as a table, and written to a file."""

import re
from pathlib import Path

import pyarrow as pa

from extractors.language import Choice
from flows.desk.estimate import Estimate
from flows.desk.outputs.rows import claim_rows, listing, plaintiff_rows
from flows.errors import UsageError
from flows.output import write_csv
from warehouse.files import whole_file

_SUFFIXES = (".csv", ".parquet", ".xlsx", ".html")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,14}")


def as_rows(estimate: Estimate) -> tuple[list[str], list[list[object]]]:
    """The names and the rows. Their words are English whatever the estimate's language, for programs to read."""
    theirs, ours, rows = listing([*plaintiff_rows(estimate, "en"), *claim_rows(estimate, "en")])
    return [*theirs, *ours], rows


def as_table(estimate: Estimate) -> pa.Table:
    names, rows = as_rows(estimate)
    return pa.table([_array(column) for column in zip(*rows, strict=True)], names=names)


def check_destination(out: Path) -> None:
    if out.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"{out} must end in one of {', '.join(_SUFFIXES)}.")


def write(estimate: Estimate, out: str | Path, lang: Choice | None = None) -> None:
    """As CSV, Parquet, a workbook or a page, by the suffix of `out`."""
    out = Path(out)
    check_destination(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(out) as draft:
        if out.suffix.lower() == ".parquet":
            import pyarrow.parquet as pq

            pq.write_table(as_table(estimate), draft)
        elif out.suffix.lower() == ".xlsx":
            from flows.desk.outputs.workbook import write_workbook

            write_workbook(estimate, draft, lang or estimate.lang)
        elif out.suffix.lower() == ".html":
            from flows.desk.pages.estimate import page

            draft.write_text(page(estimate, lang or estimate.lang), encoding="utf-8")
        else:
            with draft.open("w", encoding="utf-8", newline="") as file:
                write_csv(file, *as_rows(estimate))


def _array(values: tuple[object, ...]) -> pa.Array:
    """A user's column stays as typed, but one of plain whole numbers is stored as numbers."""
    if not any(isinstance(value, str) for value in values):
        return pa.array(values)
    texts = [None if value in (None, "") else str(value) for value in values]
    are_numbers = any(texts) and all(text is None or _WHOLE_NUMBER.fullmatch(text) for text in texts)
    return pa.array(texts, pa.string()).cast(pa.int64() if are_numbers else pa.string())
