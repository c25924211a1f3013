"""The law of private lending that is mechanical: findings on each claim, and the debt. Pure, and light to import."""

from collections.abc import Mapping
from datetime import date

import pyarrow as pa

from ljp_engine.lending.assessment import assess
from ljp_engine.lending.lawsuit import read_lawsuits
from ljp_engine.lending.rows import law_tables


def apply_law(tables: Mapping[str, pa.Table], on: date | None = None) -> dict[str, pa.Table]:
    """`claim_findings`, `debts` and `debt_schedule` from the extracted tables, with interest to `on`, or today."""
    return law_tables([assess(lawsuit) for lawsuit in read_lawsuits(tables, on or date.today())], None)
