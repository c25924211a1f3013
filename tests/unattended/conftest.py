import pytest

from flows.court.access import PASSWORD, USER
from flows.home import Home
from tests.court.mock_court import MockCourt


@pytest.fixture
def court(monkeypatch):
    with MockCourt() as mock:
        monkeypatch.setenv(USER, mock.account.user)
        monkeypatch.setenv(PASSWORD, mock.account.password)
        yield mock


@pytest.fixture
def home(tmp_path, court):
    """A home whose court is the mock."""
    root = tmp_path / "home"
    root.mkdir()
    addresses = f'daily_url = "{court.daily_url}"\nmonthly_url = "{court.monthly_url}"\n'
    pace = "pause_seconds = 0\nbackoff_seconds = 0\nattempts = 2\n"
    (root / "ljp.toml").write_text(f"workers = 1\n[court]\n{addresses}{pace}")
    return Home.at(root)
