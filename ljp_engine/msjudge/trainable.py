"""The network as PyTorch trains it: its layers' shapes and first values, dropout, and `nn.LSTM`."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ljp_engine.msjudge.arrays import Ints
from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.features import FEATURES
from ljp_engine.msjudge.network import Network, Weights
from ljp_engine.msjudge.sequences import padded, ranges, starts
from ljp_engine.msjudge.torch_backend import TorchBackend
from warehouse.schema.mainland import FACTS, OUTCOMES, ROLES


class Trainable(Network):
    def __init__(self, config: Config, words: int, device: str = "cpu", features: Sequence[str] = FEATURES) -> None:
        self.feature_names = tuple(features) if config.claim_features else ()
        self.layers = layers(config, words, len(self.feature_names)).to(device)
        self.word_vectors = self.layers.get_buffer("encoder.word_vectors")
        super().__init__(config, self.layers.state_dict(keep_vars=True), TorchBackend(device))

    def weights(self) -> Weights:
        arrays = {name: tensor.to("cpu", copy=True).numpy() for name, tensor in self.layers.state_dict().items()}
        return Weights(self.config, self.feature_names, arrays)

    def _dropout(self, values: Tensor) -> Tensor:
        return functional.dropout(values, self.config.dropout, self.layers.training)

    def _sentences(self, name: str, words: Ints, lengths: Ints, roles: Ints | None) -> tuple[Tensor, Tensor]:
        inputs = self._dropout(self.backend.take(self.word_vectors, words))
        if roles is not None:
            inputs = self._with_roles(inputs, roles.repeat(lengths))
        return self._pool(f"{name}.attention", self._bilstm(f"{name}.lstm", inputs, lengths), lengths)

    def _debate(self, utterances: Tensor, roles: Ints, lengths: Ints) -> Tensor:
        return self._bilstm("encoder.debate", self._with_roles(self._dropout(utterances), roles), lengths)

    def _with_roles(self, vectors: Tensor, roles: Ints) -> Tensor:
        return torch.hstack([vectors, self.backend.take(self._weights["encoder.role_vectors"], roles)])

    def _bilstm(self, name: str, inputs: Tensor, lengths: Ints) -> Tensor:
        """Each direction runs on padded groups of similar length.

        On a CPU, with real pleadings, a packed bidirectional `nn.LSTM` takes 3 times as long to train at the `small`
        preset's widths, and 1.25 times at the paper's.
        """
        first, groups = starts(lengths), np.ceil(np.log2(lengths.clip(32)))
        states = inputs.new_empty(len(inputs), 2, self.config.hidden)
        for group in np.unique(groups):
            begin, length = first[groups == group], lengths[groups == group]
            in_order, (index, real) = ranges(begin, length), padded(length)
            in_reverse = (2 * begin + length - 1).repeat(length) - in_order
            for side, (direction, rows) in enumerate((("ahead", in_order), ("back", in_reverse))):
                sequences = self.backend.take(inputs, rows[index].ravel()).unflatten(0, index.shape)
                outputs, _ = self.layers.get_submodule(f"{name}.{direction}")(sequences)
                states[self.backend.array(rows), side] = outputs[self.backend.array(real)]
        return states.flatten(1)


def layers(config: Config, words: int, features: int) -> nn.Module:
    """Stored weights go by these names. An ablated part is left out."""
    width, role_width = 2 * config.hidden, config.role_width if config.roles else 0

    def bilstm(inputs: int) -> nn.Module:
        return _group(**{way: nn.LSTM(inputs, config.hidden, batch_first=True) for way in ("ahead", "back")})

    def additive() -> nn.Module:
        return _group(project=nn.Linear(width, width), score=nn.Linear(width, 1, bias=False))

    def dot() -> nn.Module:
        return _group(
            query=nn.Linear(width, width), key=nn.Linear(width, width, bias=False), value=nn.Linear(width, width)
        )

    return _group(
        encoder=_group(
            word_vectors=nn.Buffer(torch.zeros(words, config.word_width)),
            role_vectors=nn.Parameter(torch.randn(len(ROLES), role_width)),
            utterance=_group(lstm=bilstm(config.word_width + role_width), attention=additive()),
            debate=bilstm(width + role_width),
            claim=_group(lstm=bilstm(config.word_width), attention=additive()),
        ),
        fact_attention=additive(),
        fact_classifier=_group(
            **{"0": nn.Linear(width, config.fact_hidden), "2": nn.Linear(config.fact_hidden, len(FACTS))}
        ),
        fact_memory=_group(
            vectors=nn.Parameter(torch.randn(len(FACTS), config.fact_width)),
            project=nn.Linear(config.fact_width, width),
        ),
        features=nn.Linear(features, width, bias=False) if features else None,
        hop=_group(
            to_utterances=dot() if config.utterance_memory else None,
            to_facts=dot() if config.reads_facts else None,
            to_claims=dot() if config.self_attention else None,
            gate=nn.Linear(3 * width, 1, bias=False),
            absorb=nn.Linear(width, width),
            carry=nn.Linear(width, width),
        ),
        classifier=_group(**{"1": nn.Linear(width, len(OUTCOMES))}),
    )


def _group(**members: nn.Module | Tensor | None) -> nn.Module:
    group = nn.Module()
    for name, member in members.items():
        if member is not None:
            setattr(group, name, member)
    return group
