import os
import subprocess
import sys

import pytest

from flows import engine
from flows.desk.correct import correct
from flows.errors import UsageError
from flows.home import Home
from flows.orchestration.api import quiet_prefect, users_api
from flows.serve import serve


@pytest.mark.parametrize(
    "run", [engine.nightly, engine.backfill, engine.retry, serve, lambda: engine.withdraw([]), lambda: correct("", {})]
)
def test_on_windows_a_run_is_refused_in_one_line(run, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(UsageError, match="WSL"):
        run()


def test_the_other_commands_and_that_refusal_need_no_posix_module():
    code = """import sys
sys.modules.update(fcntl=None, resource=None)
import flows.cli, flows.engine, flows.serve, flows.status, flows.extract, flows.damages, flows.msjudge
import flows.desk.estimate, flows.desk.explain, flows.desk.report, flows.desk.export, flows.desk.correct"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_server_of_the_active_prefect_profile_is_used(tmp_path, monkeypatch):
    profiles = 'active = "office"\n[profiles.office]\nPREFECT_API_URL = "http://127.0.0.1:1/api"\n[profiles.none]\n'
    (tmp_path / "profiles.toml").write_text(profiles)
    monkeypatch.setenv("PREFECT_HOME", str(tmp_path))
    with quiet_prefect(Home.at(tmp_path)):
        assert users_api() == "http://127.0.0.1:1/api"
    assert "PREFECT_API_URL" not in os.environ
    monkeypatch.setenv("PREFECT_PROFILE", "none")
    with quiet_prefect(Home.at(tmp_path)):
        assert not users_api()
