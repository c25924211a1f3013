"""Versioned model folders, and which of them is in use.

    models/<name>/<version>/   card.json, training_cases.txt and the model's own files; never changed once there
    models/<name>/in_use.json  the versions that were put into use, oldest first

Where the user has chosen nothing, the starter packaged in `starters/<name>/` is in use.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from ljp_engine.trial import Trial
from warehouse.schema.fingerprint import fingerprint
from warehouse.schema.records import InputError

FORMATS = {"damages": 2, "injury": 2, "order": 1, "msjudge": 1}
"""By model, the newest layout of its folder that this release reads; 1 for a model that is not listed."""
CHOICES_FORMAT = 1
STARTERS = Path(__file__).parent / "starters"
STARTER = "starter"
"""Names the packaged model, whichever version this release ships."""

_CARD = "card.json"
_CASES = "training_cases.txt"
_CHOICES = "in_use.json"
_UNSTATED_FAMILIES = {"damages": "ljp_engine.damages", "injury": "ljp_engine.damages", "msjudge": "ljp_engine.msjudge"}
"""For the cards of the first release, which name no family."""
_READS_FROM = {"ljp_engine.msjudge": ("extractors.mainland.cues",)}
"""Code that shapes a family's predictions although the family does not import it."""


def case_hash(case_id: str) -> str:
    return hashlib.sha256(case_id.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Draft:
    """A trained model that has no folder yet."""

    name: str
    save: Callable[[Path], None]
    """Writes the model's own files into an existing folder."""
    case_ids: Collection[str]
    """Every case that shaped it. Only their hashes are stored."""
    data_fingerprint: str
    evaluation: dict[str, Any]
    summary: str
    """The evaluation's headline, in one short line."""
    details: dict[str, Any] = field(default_factory=dict)
    family: str | None = None
    """The module that loads and scores it. With all that it imports, this is the model's scoring code."""


@dataclass(frozen=True)
class ModelInfo:
    path: Path
    card: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.card["name"])

    @property
    def version(self) -> str:
        """Of the stored files. It names the folder."""
        return str(self.card["version"])

    @property
    def model_version(self) -> str:
        """Of the predictions: `version`, with a suffix once the scoring code is not what it was in training."""
        code = _scoring_code(self.name, self.card.get("family"))
        return self.version if code == self.card.get("scoring_code") else f"{self.version}+{code[:6]}"

    def file(self, name: str) -> Path:
        """One of the model's files, checked against the card."""
        path = self.path / name
        if not path.is_file() or _digest(path) != self.card["files"].get(name):
            raise InputError(f"{path} is missing or damaged. Train again, or choose another with `ljp models use`.")
        return path

    def trained_on(self, case_ids: Iterable[str]) -> list[bool]:
        return [case_hash(case_id) in self._training_cases for case_id in case_ids]

    @cached_property
    def _training_cases(self) -> frozenset[str]:
        return frozenset(self.file(_CASES).read_text(encoding="ascii").split())


def read_model(path: Path) -> ModelInfo:
    card = _read_json(path / _CARD)
    _check_format(path, card, FORMATS.get(str(card.get("name")), 1))
    if missing := {"name", "version", "trained_at", "files"} - card.keys():
        raise InputError(f"{path / _CARD} is damaged: it lacks {', '.join(sorted(missing))}.")
    return ModelInfo(path, card)


def write_starter(draft: Draft, starters: Path = STARTERS) -> ModelInfo:
    """Replace the packaged model."""
    target = starters / draft.name
    with _staged(draft, starters, f"{draft.name}-{STARTER}") as staged:
        shutil.rmtree(target, ignore_errors=True)
        staged.path.rename(target)
    return read_model(target)


class Registry:
    def __init__(self, models_dir: Path, starters: Path = STARTERS) -> None:
        self._models_dir = models_dir
        self._starters = starters

    def in_use(self, name: str) -> ModelInfo:
        return self.get(name, self._choices(name)[-1])

    def in_use_or_none(self, name: str) -> ModelInfo | None:
        """None for a model that has no starter, until one is trained."""
        return self.in_use(name) if self._choices(name)[-1] != STARTER or self._starter(name) else None

    def get(self, name: str, version: str) -> ModelInfo:
        """`version` is a model's `version` or `model_version`, or STARTER."""
        stored_version = version.partition("+")[0]
        for path in self._stored(name):
            if path.name == stored_version:
                return read_model(path)
        for starter in self._starter(name):
            if stored_version in (STARTER, starter.version):
                return starter
        raise InputError(f"There is no {name} model {version!r}. `ljp models list` shows the versions.")

    def versions(self, name: str) -> list[ModelInfo]:
        """The starter, then the user's models from the oldest on."""
        own = sorted(map(read_model, self._stored(name)), key=lambda model: model.card["trained_at"])
        return [*self._starter(name), *own]

    def add(self, draft: Draft) -> ModelInfo:
        """Store a model without putting it into use. Its version follows from its content."""
        folder = self._folder(draft.name)
        with _staged(draft, folder, draft.name) as staged, self._lock(draft.name):
            target = folder / staged.version
            if not target.exists():
                staged.path.rename(target)
        return read_model(target)

    def promote(self, model: ModelInfo, trial: Trial | None) -> bool:
        """Put a stored model into use if none is, or if it passed its trial against the one that still is."""
        with self._lock(model.name):
            in_use = self.in_use_or_none(model.name)
            promoted = in_use is None or (trial is not None and trial.passed and trial.against == in_use.version)
            if promoted:
                self._choose(model)
        return promoted

    def use(self, name: str, version: str) -> ModelInfo:
        model = self.get(name, version)
        with self._lock(name):
            self._choose(model)
        return model

    def roll_back(self, name: str) -> ModelInfo:
        """Return to the model that was in use before the present one."""
        with self._lock(name):
            earlier = self._choices(name)[:-1]
            if not earlier:
                raise InputError(f"No other {name} model has been in use, so there is none to roll back to.")
            model = self.get(name, earlier[-1])
            self._write_choices(name, earlier)
        return model

    def _folder(self, name: str) -> Path:
        if not name.isidentifier():
            raise InputError(f"There is no model {name!r}.")
        return self._models_dir / name

    def _starter(self, name: str) -> list[ModelInfo]:
        """The packaged model, if there is one."""
        return [read_model(self._starters / name)] if (self._starters / name).is_dir() else []

    def _stored(self, name: str) -> list[Path]:
        return sorted(self._folder(name).glob(f"{name}-*"))

    def _choices(self, name: str) -> list[str]:
        path = self._folder(name) / _CHOICES
        if not path.exists():
            return [STARTER]
        stored = _read_json(path)
        _check_format(path, stored, CHOICES_FORMAT)
        if not stored.get("history") or not isinstance(stored["history"], list):
            raise InputError(f"{path} is damaged. Delete it, then choose a model with `ljp models use`.")
        return list(stored["history"])

    def _choose(self, model: ModelInfo) -> None:
        choice = STARTER if model.path.parent == self._starters else model.version
        choices = self._choices(model.name)
        if choices[-1] != choice:
            self._write_choices(model.name, [*choices, choice])

    def _write_choices(self, name: str, history: list[str]) -> None:
        partial = self._folder(name) / f".{_CHOICES}"
        partial.write_text(json.dumps({"format": CHOICES_FORMAT, "history": history}), encoding="utf-8")
        partial.replace(self._folder(name) / _CHOICES)

    @contextmanager
    def _lock(self, name: str) -> Iterator[None]:
        from filelock import FileLock  # readers never lock, and must start quickly

        self._folder(name).mkdir(parents=True, exist_ok=True)
        with FileLock(self._folder(name) / ".lock"):
            yield


@contextmanager
def _staged(draft: Draft, parent: Path, prefix: str) -> Iterator[ModelInfo]:
    """The draft's whole folder, hidden beside its destination so that one rename puts it there."""
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".staged-", dir=parent) as scratch:
        folder = Path(scratch) / draft.name
        folder.mkdir()
        draft.save(folder)
        hashes = sorted({case_hash(case_id) for case_id in draft.case_ids})
        (folder / _CASES).write_text("\n".join(hashes) + "\n", encoding="ascii")
        files = {path.name: _digest(path) for path in sorted(folder.iterdir())}
        code = _scoring_code(draft.name, draft.family)
        content = hashlib.sha256(json.dumps([files, draft.data_fingerprint, code]).encode()).hexdigest()
        card = {
            "format": FORMATS.get(draft.name, 1),
            "name": draft.name,
            "version": f"{prefix}-{content[:8]}",
            "trained_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "cases": len(hashes),
            "data_fingerprint": draft.data_fingerprint,
            "family": draft.family,
            "scoring_code": code,
            "summary": draft.summary,
            "evaluation": draft.evaluation,
            "details": draft.details,
            "files": files,
        }
        (folder / _CARD).write_text(json.dumps(card, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
        yield ModelInfo(folder, card)


def _scoring_code(name: str, family: str | None) -> str:
    family = family or _UNSTATED_FAMILIES.get(name)
    return fingerprint(family, *_READS_FROM.get(family, ())) if family else ""


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    if not isinstance(content, dict):
        raise InputError(f"{path} is damaged: it holds no JSON object.")
    return content


def _check_format(path: Path, content: dict[str, Any], newest: int) -> None:
    found = content.get("format")
    if not isinstance(found, int):
        raise InputError(f"{path} is damaged: it states no format.")
    if found > newest:
        raise InputError(f"{path} has format {found}, and this release reads up to {newest}. Upgrade ljp-engine.")
