from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from flows import engine, suits
from flows.status import status
from ljp_engine.damages.trainer import SolatiumTrainer
from ljp_engine.protocols import Candidate
from ljp_engine.registry import Draft, Registry
from ljp_engine.trial import Trial, is_retraining_due
from tests.running import judgment, rows, write_zip


@pytest.mark.parametrize(
    ("new", "held", "learned", "is_due"),
    [
        (99, 99, 0, False),
        (100, 100, 200, True),
        (100, 100, 4000, False),
        (400, 5000, 4000, False),
        (500, 5000, 0, True),
        (5000, 400_000, 20_000, True),
    ],
)
def test_a_model_is_due_with_enough_new_cases_in_a_home_that_is_large_enough(new, held, learned, is_due):
    assert is_retraining_due(new, held, learned) == is_due


@dataclass(frozen=True)
class Copying(SolatiumTrainer):
    """Gives the model in use again, with a loss that the test chooses: real training is tested elsewhere."""

    loss: float = 1.0

    def train(self, tables, in_use, progress):
        def save(folder):
            for name in in_use.card["files"]:
                (folder / name).write_bytes(in_use.file(name).read_bytes())

        cases = tables["factors"]["case_id"].to_pylist()
        draft = Draft(self.name, save, cases, str(self.loss), {}, "a copy", family="ljp_engine.damages")
        return Candidate(draft, Trial(in_use.version, 50, "MAE", self.loss, 1.0))


@pytest.mark.usefixtures("prefect_server")
def test_retraining_is_announced_tried_once_for_each_intake_and_published(tmp_path, monkeypatch):
    def retrain(loss):
        death = replace(suits.SUITS[0], trainer=Copying("damages", loss=loss), training_documents=3)
        monkeypatch.setattr(suits, "SUITS", (death, *suits.SUITS[1:]))
        return engine.retrain(home)

    home = tmp_path / "home"
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    deaths = Registry(home / "models").in_use("damages").card["cases"]
    monkeypatch.setattr("flows.trials.is_retraining_due", lambda new, _, learned: new >= 2 and learned == deaths)
    loaded = engine.backfill([write_zip(tmp_path / "a.zip", map(judgment, (1, 2)))], home, workers=1)
    assert "Retraining is due for damages (2 new cases)" in str(loaded)

    assert "stored but not in use" in str(retrain(1.5))
    assert "damages: 0 new cases are too few" in str(retrain(0.5))
    engine.backfill([write_zip(tmp_path / "b.zip", map(judgment, (3, 4)))], home, workers=1)
    assert status(home)["retraining_due"]["damages"] == 2
    assert retrain(0.5).counts["scored"] > 0

    version = Registry(home / "models").in_use("damages").version
    assert rows(home, "SELECT promoted, decided_cases FROM trials ORDER BY tried_at") == [(False, 2), (True, 4)]
    assert [trial["model_version"] for trial in status(home)["trials"]] == [version]
    learned = "SELECT model_version, count(DISTINCT doc_id) FROM damages_predictions WHERE in_training GROUP BY 1"
    assert rows(home, learned) == [(version, 3)]
