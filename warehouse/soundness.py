"""Refusing to run on a warehouse that is missing, damaged or older than the rest of its home.

A run removes every text and published file that the warehouse does not know, so it would destroy what is left.
"""

from contextlib import suppress
from pathlib import Path

import duckdb

from warehouse.duck import connect
from warehouse.query import CATALOG, open_published
from warehouse.schema.records import InputError

_LAST_RUN = "SELECT coalesce(max(run_no), 0) FROM runs"


def check_before_run(warehouse: Path, texts: Path, published: Path) -> None:
    way_back = (
        f"Nothing was changed. Restore it, with {texts.name}/ and {published.name}/, from one backup. Or move all "
        "three out of the home, load your archives again, and repeat your withdrawals and corrections, which the moved "
        "`documents` and `corrections` tables list."
    )
    if not warehouse.exists():
        if any(texts.glob("*.parquet")) or (published / CATALOG).exists():
            raise InputError(f"{warehouse} is missing from a home that has been used. {way_back}")
        return
    try:
        with connect(warehouse) as connection:
            [(stored_run,)] = connection.execute(_LAST_RUN).fetchall()
    except duckdb.Error as error:
        advice = "Close the program that has it open." if "lock" in str(error).lower() else way_back
        raise InputError(f"{warehouse} cannot be opened: {error}. {advice}") from None
    with suppress(duckdb.Error), open_published(published) as connection:  # the run mends a damaged publication
        [(published_run,)] = connection.execute(_LAST_RUN).fetchall()
        if published_run > stored_run:
            raise InputError(f"{warehouse} ends at run {stored_run}, but run {published_run} is published. {way_back}")
