"""A model's two files: settings and words as JSON, arrays as safetensors. The registry's card gives their format."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from ljp_engine.msjudge.calibration import Blend
from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.features import FEATURES
from ljp_engine.msjudge.linear import Linear
from ljp_engine.msjudge.model import Model
from ljp_engine.msjudge.network import Weights
from ljp_engine.msjudge.predictor import Predictor
from ljp_engine.msjudge.scope import Scope
from ljp_engine.msjudge.vocabulary import Vocabulary
from ljp_engine.registry import read_model
from warehouse.schema.records import InputError

SETTINGS, WEIGHTS = "model.json", "weights.safetensors"


def write(predictor: Predictor, scope: Scope, folder: Path) -> None:
    arrays = {f"network.{name}": array for name, array in predictor.network.arrays.items()}
    if predictor.linear:
        arrays |= {f"linear.{name}": array for name, array in vars(predictor.linear).items()}
    save_file({name: np.ascontiguousarray(array, np.float32) for name, array in arrays.items()}, folder / WEIGHTS)
    settings = {
        "config": asdict(predictor.network.config),
        "scope": asdict(scope),
        "outcome_weights": predictor.outcome_weights,
        "outcome_blend": asdict(predictor.outcome_blend),
        "fact_blends": [blend and asdict(blend) for blend in predictor.fact_blends],
        "features": predictor.network.feature_names,
        "words": predictor.vocabulary.words,
    }
    (folder / SETTINGS).write_text(json.dumps(settings, ensure_ascii=False, default=list) + "\n", encoding="utf-8")


def read(path: Path, device: str) -> Model:
    info = read_model(path)
    settings = json.loads(info.file(SETTINGS).read_bytes())
    arrays = load_file(info.file(WEIGHTS))
    parts = {
        part: {name.removeprefix(f"{part}."): array for name, array in arrays.items() if name.startswith(f"{part}.")}
        for part in ("network", "linear")
    }
    config, vocabulary = Config(**settings["config"]), Vocabulary(settings["words"])
    network = Weights(config, tuple(settings["features"]), parts["network"])
    if unknown := sorted(set(network.feature_names) - set(FEATURES)):
        raise InputError(f"{info.version} needs features that this release lacks: {', '.join(unknown)}. Upgrade.")
    if device != "cpu":
        from ljp_engine.msjudge.torch_backend import choose_device

        device = choose_device(device)
    predictor = Predictor(
        vocabulary=vocabulary,
        network=network,
        linear=Linear(**parts["linear"]) if config.linear else None,
        outcome_weights=np.array(settings["outcome_weights"]),
        outcome_blend=_blend(settings["outcome_blend"]),
        fact_blends=[stored and _blend(stored) for stored in settings["fact_blends"]],
        device=device,
    )
    return Model(info, predictor, Scope(**settings["scope"]))


def _blend(stored: dict[str, list[float]]) -> Blend:
    return Blend(np.array(stored["weights"]), np.array(stored["bias"]))
