"""A factor: something that a document says about a case, declared once.

Its column, migration, labels, place in the sheet template, codebook entry and drift watch follow from the declaration.
"""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal, NamedTuple

SqlType = Literal["VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP", "VARCHAR[]"]


class Label(NamedTuple):
    """What people call a factor: on pages, in a sheet's header and in a correction."""

    english: str
    chinese: str
    synonyms: tuple[str, ...] = ()


def label(english: str, chinese: str, synonyms: str = "") -> Label:
    """`synonyms` are other headers that mean the same, separated by spaces."""
    return Label(english, chinese, tuple(synonyms.split()))


@dataclass(frozen=True)
class Factor:
    name: str
    type: SqlType
    level: Literal["case", "victim", "plaintiff", "defendant", "claim"]
    """Whose value it is. The rows of one case share those of the case, the victim and the defendant."""
    known: Literal["before_ruling", "at_ruling"]
    """Only what is known before the ruling can be a model's input."""
    label: Label
    description: str
    _: KW_ONLY
    missing: Literal["unknown", "false", "zero"] = "unknown"
    """What a model takes null for: judgments mention some things only where they hold."""
    derived: bool = False
    """Computed from the case's other factors, also after a correction; never read or typed."""
    follows: str | None = None
    """The factor from whose text this one is read, and with which it is corrected."""

    identifying: ClassVar[bool] = False
    id_of: ClassVar[None] = None
