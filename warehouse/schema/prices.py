"""Taiwan's consumer price index by year (Directorate-General of Budget, Accounting and Statistics; 2021 = 100)."""

FIRST_YEAR = 1991
# fmt: off
INDEX = (
    65.81, 68.75, 70.77, 73.67, 76.37, 78.72, 79.43, 80.77, 80.91, 81.92, 81.92, 81.76,
    81.53, 82.84, 84.75, 85.26, 86.79, 89.86, 89.07, 89.93, 91.21, 92.97, 93.71, 94.83,
    94.54, 95.86, 96.45, 97.76, 98.3, 98.07, 100.0, 102.95, 105.51, 107.81, 109.6, 111.51,
)
"""Yearly means. The last is that of January to September 2026."""
# fmt: on
LAST_YEAR = FIRST_YEAR + len(INDEX) - 1


def price_level(year: int | None) -> float:
    """That year's prices as a share of today's, which are LAST_YEAR's. A year outside the table gets the nearest."""
    return INDEX[min(max(year or LAST_YEAR, FIRST_YEAR), LAST_YEAR) - FIRST_YEAR] / INDEX[-1]


def in_todays_prices(twd: float, year: int | None) -> int:
    return round(twd / price_level(year))
