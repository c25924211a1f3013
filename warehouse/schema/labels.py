"""Every factor's label, by its name."""

from warehouse.schema.catalog import CATALOG
from warehouse.schema.factor import Label
from warehouse.schema.suits.solatium import BASELINE, CLAIM_CAP

LABELS = {factor.name: factor.label for table in CATALOG.extracted.values() for factor in table.factors}
_CONTRIBUTIONS = {BASELINE: Label("the average plaintiff", "平均"), CLAIM_CAP: Label("limit of the claim", "請求上限")}


def label_of(name: str) -> Label:
    """Also of a contribution that is no factor, and of a stored model's factor that this release has no words for."""
    return LABELS.get(name) or _CONTRIBUTIONS.get(name) or Label(name.replace("_", " "), "")
