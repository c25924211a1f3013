"""What the fast scoring path must equal and beat: the same weights in packed `nn.LSTM`s, 16 cases at a time."""

import torch
from torch import nn
from torch.nn.utils.rnn import PackedSequence, pack_padded_sequence

from ljp_engine.msjudge.sequences import pad
from ljp_engine.msjudge.torch_scorer import TorchScorer

BATCH_SIZE = 16


class PackedLstm(nn.Module):
    def __init__(self, source):
        super().__init__()
        self.lstm = nn.LSTM(source.ahead.input_size, source.ahead.hidden_size, bidirectional=True)
        reverse = {f"{name}_reverse": weight for name, weight in source.back.state_dict().items()}
        self.lstm.load_state_dict(source.ahead.state_dict() | reverse)

    def forward(self, inputs, lengths):
        # Only the rows' numbers are padded, so that the baseline pays nothing for padding.
        numbers, _ = pad(torch.arange(len(inputs), device=inputs.device)[:, None], lengths)
        packed = pack_padded_sequence(numbers, lengths.cpu(), batch_first=True, enforce_sorted=False)
        rows = packed.data[:, 0]
        states = self.lstm(PackedSequence(inputs[rows], packed.batch_sizes))[0].data
        return torch.empty_like(states).index_copy_(0, rows, states)


def packed_baseline(predictor):
    """A scorer with its encoder replaced, in single precision."""
    baseline = TorchScorer(predictor.network, predictor.device)
    encoder = baseline.encode = baseline.network.encoder
    encoder.utterance.lstm = PackedLstm(encoder.utterance.lstm)
    encoder.debate = PackedLstm(encoder.debate)
    encoder.claim.lstm = PackedLstm(encoder.claim.lstm)
    baseline.network.to(predictor.device, torch.float32).eval()
    return baseline


def in_sixteens(cases):
    return [cases[start : start + BATCH_SIZE] for start in range(0, len(cases), BATCH_SIZE)]
