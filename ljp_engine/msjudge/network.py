"""The whole network: encode the context, predict the facts, then each claim's outcome."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ljp_engine.msjudge.batch import Batch
from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.encoders import Context, ContextEncoder
from ljp_engine.msjudge.features import FEATURES
from ljp_engine.msjudge.interaction import FactMemory, Hop
from ljp_engine.msjudge.layers import AdditiveAttention
from ljp_engine.msjudge.scorer import Attention, Weights
from ljp_engine.msjudge.sequences import pad
from warehouse.schema.mainland import FACTS, OUTCOMES
from warehouse.schema.records import InputError


class Network(nn.Module):
    def __init__(self, config: Config, words: int, feature_names: Sequence[str] = FEATURES) -> None:
        super().__init__()
        width = 2 * config.hidden
        self.config = config
        self.feature_names = tuple(feature_names) if config.claim_features else ()
        self.encoder = ContextEncoder(config, words)
        self.fact_attention = AdditiveAttention(width)
        self.fact_classifier = nn.Sequential(
            nn.Linear(width, config.fact_hidden), nn.ReLU(), nn.Linear(config.fact_hidden, len(FACTS))
        )
        self.fact_memory = FactMemory(config)
        self.features = nn.Linear(len(feature_names), width, bias=False) if config.claim_features else None
        self.hop = Hop(config)
        self.classifier = nn.Sequential(nn.Dropout(config.dropout), nn.Linear(width, len(OUTCOMES)))

    @property
    def device(self) -> torch.device:
        return self.encoder.word_vectors.device

    def weights(self) -> Weights:
        arrays = {name: tensor.to("cpu", copy=True).numpy() for name, tensor in self.state_dict().items()}
        return Weights(self.config, self.feature_names, arrays)

    def fact_logits(self, context: Context, batch: Batch[Tensor]) -> Tensor:
        """[cases, facts]"""
        debate, _ = self.fact_attention(context.memory, batch.passages_per_case)
        logits: Tensor = self.fact_classifier(debate)
        return logits

    def outcome_logits(self, context: Context, batch: Batch[Tensor], facts: Tensor) -> tuple[Tensor, Attention[Tensor]]:
        """[claims, outcomes] given the [cases, facts] that hold, and the attention, averaged over the hops."""
        claims = context.claims
        if self.features:
            claims = claims + self.features(batch.features.to(claims.dtype))
        debate = pad(context.memory, batch.passages_per_case)
        fact_memory = self.fact_memory(facts.to(claims.dtype))
        hops = []
        for _ in range(self.config.hops):
            claims, attention = self.hop(claims, batch.claims_per_case, debate, fact_memory)
            hops.append(attention)
        means = (None if each[0] is None else torch.stack(each).mean(0) for each in zip(*hops, strict=True))
        return self.classifier(claims), Attention(*means)


def choose_device(name: str) -> torch.device:
    if name not in ("auto", "cpu", "cuda"):
        raise InputError(f"There is no device {name!r}. The devices are auto, cpu and cuda.")
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA device. Use the device cpu, or install a CUDA build of PyTorch.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")
