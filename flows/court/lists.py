"""The step that comes before the home's lock, since a daily list that is missed may not come again."""

from flows.court import daily, monthly
from flows.court.access import Court, Report
from flows.home import Home


def store_lists(home: Home, court: Court | None) -> Report:
    """Put the daily list and the deletion list in the home's queue."""
    report = Report()
    if court:
        daily.store_list(home, court, report)
        monthly.store_withdrawals(home, court, report)
    return report
