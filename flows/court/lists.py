"""Storing the court's lists. It needs no lock, since a daily list that is missed may not come again."""

from flows.court import daily, monthly
from flows.court.access import Court, Report
from flows.home import Home


def store_lists(home: Home, court: Court | None, report: Report) -> None:
    """Put the daily list and the deletion list in the home's queue."""
    if court:
        daily.store_list(home, court, report)
        monthly.store_withdrawals(home, court, report)
