import pytest

from tests.court.mock_court import NO_WAITING, MockCourt
from warehouse.sources.court import DailyClient, MonthlyClient


@pytest.fixture
def court():
    with MockCourt() as mock:
        yield mock


@pytest.fixture
def daily(court):
    with DailyClient(court.account, court.daily_url, NO_WAITING) as client:
        yield client


@pytest.fixture
def monthly(court):
    with MonthlyClient(court.account, court.monthly_url, NO_WAITING) as client:
        yield client
