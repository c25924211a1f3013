"""What scoring must equal and beat: the same weights in packed `nn.LSTM`s, 16 cases at a time."""

import torch
from torch import nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence

from ljp_engine.msjudge.sequences import padded
from ljp_engine.msjudge.trainable import Trainable

BATCH_SIZE = 16


def bidirectional(layer):
    """One `nn.LSTM` with the weights of a layer's two directions."""
    lstm = nn.LSTM(layer.ahead.input_size, layer.ahead.hidden_size, bidirectional=True)
    reverse = {f"{name}_reverse": weight for name, weight in layer.back.state_dict().items()}
    lstm.load_state_dict(layer.ahead.state_dict() | reverse)
    return lstm.requires_grad_(False)


class Packed(Trainable):
    def __init__(self, weights, device):
        super().__init__(weights.config, len(weights.arrays["encoder.word_vectors"]), device, weights.feature_names)
        self.layers.load_state_dict({name: torch.from_numpy(array) for name, array in weights.arrays.items()})
        self.layers.eval().requires_grad_(False)
        names = ("encoder.utterance.lstm", "encoder.debate", "encoder.claim.lstm")
        self._lstms = {name: bidirectional(self.layers.get_submodule(name)).to(device) for name in names}

    def _bilstm(self, name, inputs, lengths):
        # Only the rows' numbers are padded, so that the baseline pays nothing for padding.
        numbers = self.backend.array(padded(lengths)[0])
        packed = pack_padded_sequence(numbers, torch.from_numpy(lengths), batch_first=True, enforce_sorted=False)
        states = self._lstms[name](PackedSequence(inputs[packed.data], packed.batch_sizes))[0].data
        return torch.empty_like(states).index_copy_(0, packed.data, states)


def in_sixteens(cases):
    return [cases[start : start + BATCH_SIZE] for start in range(0, len(cases), BATCH_SIZE)]
