"""Ready answers to the usual questions, published beside the tables."""

from typing import NamedTuple


class View(NamedTuple):
    name: str
    row: str
    """What one row is."""
    sql: str


VIEWS: tuple[View, ...] = ()
