"""The paper's multi-stage content interaction: claims read the debate, the facts and each other."""

import torch
from torch import Tensor, nn

from ljp_engine.msjudge.config import Config
from ljp_engine.msjudge.layers import DotAttention
from ljp_engine.msjudge.scorer import Attention
from ljp_engine.msjudge.sequences import Padded, pad
from warehouse.schema.mainland import FACTS


class FactMemory(nn.Module):
    """A vector for each fact, zeroed where the fact is false."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(len(FACTS), config.fact_width))
        self.project = nn.Linear(config.fact_width, 2 * config.hidden)

    def forward(self, facts: Tensor) -> Padded:
        # The label is a scalar, so the ten vectors are projected once for all cases.
        rows = torch.relu(facts[:, :, None] * (self.vectors @ self.project.weight.T) + self.project.bias)
        return Padded(rows, torch.ones_like(facts, dtype=torch.bool))


class Hop(nn.Module):
    """One round; all hops share these weights. From a claim c and what it reads in the debate, u, and the facts, f:

    g = σ(gate·[c, u, f]);  c ← ReLU(absorb(g·u + (1 − g)·f)) + ReLU(carry(c));  c ← c + self-attention(c)
    """

    def __init__(self, config: Config) -> None:
        super().__init__()
        width = 2 * config.hidden
        self.to_utterances = DotAttention(width) if config.utterance_memory else None
        self.to_facts = DotAttention(width) if config.reads_facts else None
        self.to_claims = DotAttention(width) if config.self_attention else None
        self.gate = nn.Linear(3 * width, 1, bias=False)
        self.absorb = nn.Linear(width, width)
        self.carry = nn.Linear(width, width)

    def forward(
        self, claims: Tensor, per_case: Tensor, debate: Padded, facts: Padded
    ) -> tuple[Tensor, Attention[Tensor]]:
        ablated = torch.zeros_like(claims), None
        from_debate, on_utterances = self.to_utterances(claims, per_case, debate) if self.to_utterances else ablated
        from_facts, on_facts = self.to_facts(claims, per_case, facts) if self.to_facts else ablated
        if self.to_utterances and self.to_facts:
            gate = torch.sigmoid(self.gate(torch.cat([claims, from_debate, from_facts], dim=1)))
            evidence = gate * from_debate + (1 - gate) * from_facts
        else:
            evidence = from_debate + from_facts
        claims = torch.relu(self.absorb(evidence)) + torch.relu(self.carry(claims))
        others, on_claims = self.to_claims(claims, per_case, pad(claims, per_case)) if self.to_claims else ablated
        return claims + others, Attention(on_utterances, on_facts, on_claims)
