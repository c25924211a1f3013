"""How many defendants are sued, and how many people died."""

from extractors.taiwan.factors.statements import Statement, Statements
from extractors.taiwan.factors.subjects import Subjects
from extractors.text.rules import Finding


def read_counts(subjects: Subjects) -> Statements:
    judgment = subjects.judgment
    if sued := [entry for entry in judgment.caption if entry.capacity == "defendant"]:
        end = sued[-1].start + len(sued[-1].name)
        yield None, Statement("defendants", Finding(len(sued), sued[0].start, end, "caption"))
    sign = judgment.victims[0].name if judgment.victims else "死亡"
    start = max(judgment.text.find(sign), 0)
    yield None, Statement("victims", Finding(len(judgment.victims) or 1, start, start + len(sign), "the dead"))
