"""The codebook, made from the schema: `python -m warehouse.codebook > docs/codebook.md`."""

import sys

from warehouse.schema.catalog import PUBLISHED
from warehouse.views import VIEWS

_HEAD = """# Codebook

Every published table and column. Made from the schema by `python -m warehouse.codebook > docs/codebook.md`.

A value that a document does not state is null, never zero. Money is in whole units of the currency that the column's
name gives. † marks a column that could lead back to a person, which `ljp export --anonymous` drops or replaces.
"""


def codebook() -> str:
    lines = [_HEAD]
    for table in PUBLISHED.values():
        key = ", ".join(f"`{name}`" for name in table.key)
        lines += [f"## {table.name}", "", f"A row is {table.row}. Key: {key}.", ""]
        lines += ["| column | type | meaning |", "|---|---|---|"]
        for column in table.columns:
            meaning = column.description.replace("|", r"\|")
            lines.append(f"| `{column.name}`{' †' if column.identifying else ''} | {column.type} | {meaning} |")
        lines.append("")
    lines += ["## Views", "", "| view | a row is |", "|---|---|"]
    lines += [f"| `{view.name}` | {view.row} |" for view in VIEWS]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(codebook().encode())
