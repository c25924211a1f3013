"""Clients for the Judicial Yuan's daily API and monthly archives. They keep nothing between runs."""

from warehouse.sources.court.connection import Account, Pace
from warehouse.sources.court.daily import DAILY_URL, DailyClient
from warehouse.sources.court.errors import (
    ConfirmationNeeded,
    CourtError,
    LoginFailed,
    ServerFault,
    ServiceClosed,
    Unavailable,
    UnexpectedReply,
    Withdrawn,
)
from warehouse.sources.court.monthly import MONTHLY_URL, Fileset, MonthlyClient

__all__ = [
    "DAILY_URL",
    "MONTHLY_URL",
    "Account",
    "ConfirmationNeeded",
    "CourtError",
    "DailyClient",
    "Fileset",
    "LoginFailed",
    "MonthlyClient",
    "Pace",
    "ServerFault",
    "ServiceClosed",
    "Unavailable",
    "UnexpectedReply",
    "Withdrawn",
]
