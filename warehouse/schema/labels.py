"""Every factor's label, by its name."""

from warehouse.schema.catalog import CATALOG
from warehouse.schema.factor import Label

LABELS = {factor.name: factor.label for table in CATALOG.extracted.values() for factor in table.factors}


def label_of(name: str) -> Label:
    """Also of a stored model's factor that this release has no words for."""
    return LABELS.get(name) or Label(name.replace("_", " "), "")
