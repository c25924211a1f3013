"""A workbook's cells as text, with marks for a cell that has no value and for a hidden row."""

from datetime import datetime, time

from warehouse.sources.number_formats import with_unit


class NoValue(str):
    """Excel's error, such as `#REF!`, or a formula that was never computed."""


class Hidden(list[str]):
    """The cells of a row that is hidden or filtered out."""


def cell_text(value: object, number_format: str = "") -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float | int):
        return with_unit(value, number_format)
    if isinstance(value, datetime) and value.time() == time.min:
        return str(value.date())
    return str(value)
