"""A model's answers as rows of the published tables."""

import pyarrow as pa

from warehouse.schema.table import Table


def versioned(table: Table, version: str, **columns: object) -> pa.Table:
    versions = pa.repeat(version, len(columns["doc_id"]))  # type: ignore[arg-type]
    return pa.table({**columns, "model_version": versions}, schema=table.arrow)


def importance_table(table: Table, version: str, importance: dict[str, list[float]]) -> pa.Table:
    ranked = sorted(importance.items(), key=lambda item: (-item[1][0], item[0]))
    return table.from_rows(
        [
            {"model_version": version, "factor": name, "importance": mean, "importance_std": std, "rank": rank}
            for rank, (name, (mean, std)) in enumerate(ranked, 1)
        ]
    )
