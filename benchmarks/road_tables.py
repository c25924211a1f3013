"""The tables extracted from the judgments that the Taiwanese starters learn from."""

from pathlib import Path

import pyarrow.parquet as pq

from benchmarks.keys import DATA
from flows.extract import extract_tables
from warehouse.schema.fingerprint import fingerprint
from warehouse.schema.suits.order import ORDER

ARCHIVES = [DATA / "taiwan" / name for name in ("death.zip", "injury.parquet", "older.parquet", "more.zip")]


def road_tables():
    """Kept beside Python's own cache until the extractors change, since several benchmarks need them."""
    version = fingerprint("extractors.taiwan.extractor", "extractors.cases", "warehouse.sources")
    files = {each.name: Path(__file__).parent / f"__pycache__/{each.name}-{version}.parquet" for each in ORDER.inputs}
    if not all(file.exists() for file in files.values()):
        tables = extract_tables(ARCHIVES)
        for name, file in files.items():
            file.parent.mkdir(exist_ok=True)
            pq.write_table(tables[name], file)
    return {name: pq.read_table(file) for name, file in files.items()}
