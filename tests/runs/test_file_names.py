import pytest

from flows import engine
from flows.desk.correct import correct
from flows.desk.explain import explain
from flows.run import stages, versions
from flows.status import status
from tests.desk.invented import COMPLAINT, FAMILIES
from tests.running import rows, tables
from warehouse.file_names import FileNames

pytestmark = pytest.mark.usefixtures("prefect_server")


@pytest.mark.parametrize("stored_with_names", [False, True])
def test_a_name_in_a_files_name_is_not_published_but_still_finds_the_document(tmp_path, monkeypatch, stored_with_names):
    home, folder = tmp_path / "home", tmp_path / "周吳鄭"
    folder.mkdir()
    for name, text in (("周吳鄭起訴狀.txt", COMPLAINT), ("周吳鄭家屬.csv", FAMILIES), ("周吳鄭.json", "{")):
        (folder / name).write_text(text, encoding="utf-8")
    with monkeypatch.context() as earlier:
        if stored_with_names:  # as format 1's release did
            earlier.setattr(stages, "NAMES", FileNames(lambda _: False))
            earlier.setattr(versions, "screen_version", lambda: "earlier")
        engine.backfill([folder], home, workers=1)
    history = len(rows(home, "FROM prediction_history"))

    correct("周吳鄭起訴狀.txt", {"victim_age": "44"}, home)
    assert engine.backfill([folder], home, workers=1).counts["new"] == 2 * stored_with_names
    assert "周吳鄭" not in str(tables(home))
    assert len(rows(home, "FROM documents")) == 3
    assert len(rows(home, "FROM prediction_history SEMI JOIN solatium USING (doc_id, case_id)")) > history
    assert "44" in explain("周吳鄭起訴狀", home)
    assert [failure["source"] for failure in status(home)["failures"]] == [str(folder / "周吳鄭.json")]
    assert engine.withdraw(["周吳鄭起訴狀"], home).counts["withdrawn"] == 1
