"""Every choice that shapes a model. The defaults are the paper's."""

from dataclasses import dataclass, replace

from warehouse.schema.records import InputError

MAX_HOPS = 6
WIDE_FROM_CASES = 10_000


@dataclass(frozen=True)
class Config:
    word_width: int = 300
    role_width: int = 300
    fact_width: int = 300
    hidden: int = 128
    """Of one direction: states are twice as wide."""
    fact_hidden: int = 512
    hops: int = 3

    # The paper's ablations, and its setting in which the court's own summary replaces the debate.
    roles: bool = True
    utterance_memory: bool = True
    fact_memory: bool = True
    self_attention: bool = True
    fact_task: bool = True
    fact_summary: bool = False

    # Additions for small corpora.
    claim_features: bool = False
    """Read cues, the loan's terms and the rules' findings, and let a mechanical finding decide."""
    linear: bool = False
    """Blend the network with a logistic regression on words and claim features."""
    true_fact_share: float = 1.0
    """How often training fills the fact memory with the true facts rather than the predicted ones."""

    epochs: int = 10
    patience: int = 3
    """Training stops after this many epochs without a better validation score."""
    batch_size: int = 16
    learning_rate: float = 0.001
    warm_up: float = 0.05
    dropout: float = 0.2
    """The paper's 0.8 is the probability of keeping."""
    balance: float = 0.0
    """An outcome counts as its share of the claims to the power of minus this: 0 is no balancing, 1 is full."""
    min_word_cases: int = 5
    """A word enters the vocabulary once it occurs in this many training cases."""
    seed: int = 2019

    def __post_init__(self) -> None:
        if not 1 <= self.hops <= MAX_HOPS:
            raise InputError(f"The number of hops must be 1 to {MAX_HOPS}, not {self.hops}.")
        if not 0 <= self.balance <= 1:
            raise InputError(f"The class balance must be 0 to 1, not {self.balance}.")
        for name in ("epochs", "patience", "batch_size", "hidden"):
            if getattr(self, name) < 1:
                raise InputError(f"{name} must be at least 1, not {getattr(self, name)}.")

    @property
    def reads_facts(self) -> bool:
        return self.fact_task and self.fact_memory


PAPER = Config()
WIDE = replace(PAPER, claim_features=True, linear=True, true_fact_share=0.5, balance=0.7)
SMALL = replace(
    WIDE,
    word_width=64,
    role_width=8,
    fact_width=32,
    hidden=24,
    fact_hidden=64,
    epochs=8,
    patience=4,
    learning_rate=0.0015,
    dropout=0.5,
)
PRESETS = {"paper": PAPER, "wide": WIDE, "small": SMALL}


def preset(name: str, cases: int, from_release: int) -> Config:
    """`auto` is the paper's for a corpus that is mostly the authors' release, and otherwise goes by its size."""
    if name == "auto":
        return PAPER if 2 * from_release > cases else WIDE if cases >= WIDE_FROM_CASES else SMALL
    if name not in PRESETS:
        raise InputError(f"There is no preset {name!r}. The presets are auto, {', '.join(PRESETS)}.")
    return PRESETS[name]
