import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from ljp_engine.registry import STARTERS, Draft, Registry, read_model, write_starter
from ljp_engine.trial import Trial
from warehouse.schema.records import InputError


def draft(weights, save=None):
    return Draft("damages", save or (lambda folder: (folder / "w").write_text(weights)), ["臺中-1"], "data", {}, "")


@pytest.fixture
def registry(tmp_path):
    write_starter(draft("starter"), tmp_path / "starters")
    return Registry(tmp_path / "models", tmp_path / "starters")


def test_the_starter_is_in_use_until_another_is_chosen(registry):
    added = registry.add(draft("new"))
    starter, own = registry.versions("damages")
    assert (registry.in_use("damages"), own) == (starter, added)


def test_a_version_follows_from_the_content(registry):
    versions = [registry.add(draft(weights)).version for weights in "aab"]
    assert versions[0] == versions[1] != versions[2]


def test_rolling_back_retraces_the_choices(registry):
    first, second = (registry.use("damages", registry.add(draft(weights)).version) for weights in "ab")
    assert registry.in_use("damages") == second
    assert registry.roll_back("damages") == first
    assert "starter" in registry.roll_back("damages").version
    with pytest.raises(InputError, match="none to roll back to"):
        registry.roll_back("damages")


def test_choosing_the_starter_follows_an_upgrade(registry, tmp_path):
    old = registry.in_use("damages")
    registry.use("damages", registry.add(draft("own")).version)
    registry.use("damages", old.version)
    upgraded = write_starter(draft("upgraded"), tmp_path / "starters")
    assert registry.in_use("damages") == upgraded


@pytest.mark.parametrize(("cases", "loss", "promoted"), [(20, 1, True), (20, 2, False), (19, 1, False)])
def test_promotion_needs_enough_cases_and_a_smaller_loss(registry, cases, loss, promoted):
    model = registry.add(draft("new"))
    assert registry.promote(model, Trial(registry.in_use("damages").version, cases, "MAE", loss, 2)) is promoted
    assert (registry.in_use("damages") == model) is promoted


def test_a_trial_counts_only_against_the_model_still_in_use(registry):
    trial = Trial(registry.in_use("damages").version, 50, "MAE", 1, 2)
    registry.use("damages", registry.add(draft("chosen meanwhile")).version)
    assert not registry.promote(registry.add(draft("new")), trial)


def test_training_cases_are_known_but_not_stored(registry):
    model = registry.add(draft("new"))
    assert model.trained_on(["臺中-1", "臺中-2"]) == [True, False]
    assert not any("臺中".encode() in path.read_bytes() for path in model.path.iterdir())


def test_a_failed_save_leaves_nothing(registry, tmp_path):
    def save(folder):
        (folder / "w").write_text("half")
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        registry.add(draft("", save))
    assert list((tmp_path / "models/damages").iterdir()) == []


def test_a_newer_format_is_refused(registry):
    model = registry.add(draft("new"))
    (model.path / "card.json").write_text(json.dumps(model.card | {"format": 99}))
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        read_model(model.path)


def test_a_damaged_file_is_refused(registry):
    model = registry.add(draft("new"))
    (model.path / "w").write_text("cut")
    with pytest.raises(InputError, match="missing or damaged"):
        model.file("w")


@pytest.mark.parametrize(
    ("name", "version"), [("damages", "damages-0"), ("damages", "../injury"), ("other", "starter")]
)
def test_unknown_names_are_refused(registry, name, version):
    with pytest.raises(InputError, match="There is no"):
        registry.use(name, version)


def test_a_model_without_a_starter_is_stored_and_used_like_any_other(registry):
    assert (registry.in_use_or_none("toy"), registry.versions("toy")) == (None, [])
    first, second = (registry.add(replace(draft(weights), name="toy")) for weights in "ab")
    assert [registry.promote(model, None) for model in (first, second)] == [True, False]
    assert registry.use("toy", second.version) == registry.in_use("toy") == second


def test_a_card_that_records_no_code_gains_a_suffix_and_answers_to_both_versions(registry):
    model = registry.add(draft("new"))
    assert model.model_version == model.version
    card = {key: value for key, value in model.card.items() if key not in ("family", "scoring_code")}
    (model.path / "card.json").write_text(json.dumps(card))
    old = read_model(model.path)
    assert old.model_version == f"{model.version}+{model.card['scoring_code'][:6]}"
    assert registry.use("damages", old.model_version) == registry.use("damages", old.version) == old


@pytest.mark.parametrize(
    ("file", "addition", "changed"),
    [
        ("ljp_engine/damages/trees.py", "# a comment", set()),
        ("ljp_engine/damages/training.py", "SETTING = 1", set()),
        ("ljp_engine/damages/trees.py", "SETTING = 1", {"damages", "injury"}),
        ("ljp_engine/msjudge/network.py", "SETTING = 1", {"msjudge"}),
        ("extractors/mainland/cues.py", "SETTING = 1", {"msjudge"}),
    ],
)
def test_model_version_follows_the_code_that_scores(registry, tmp_path, file, addition, changed):
    models = [registry.add(replace(draft("new"), name=name)) for name in ("damages", "injury", "msjudge")]
    for package in ("extractors", "ljp_engine", "warehouse"):
        shutil.copytree(STARTERS.parents[1] / package, tmp_path / package, ignore=shutil.ignore_patterns("starters"))
    with (tmp_path / file).open("a") as source:
        print(addition, file=source)
    script = (
        "import sys, pathlib; from ljp_engine.registry import read_model\n"
        "for path in sys.argv[1:]: print(read_model(pathlib.Path(path)).model_version)"
    )
    command = [sys.executable, "-c", script, *(model.path for model in models)]
    versions = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert {model.name for model, now in zip(models, versions, strict=True) if now != model.version} == changed
