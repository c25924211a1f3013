"""A new model against the one in use."""

from collections.abc import Sequence
from datetime import date

from ljp_engine.msjudge.arrays import Ints
from ljp_engine.msjudge.cases import UNLABELLED, Case, case_of_claim, outcome_labels
from ljp_engine.msjudge.evaluation import answer, seen_and_unseen
from ljp_engine.msjudge.metrics import macro_f1
from ljp_engine.msjudge.model import Model
from ljp_engine.msjudge.predictor import Predictor
from ljp_engine.protocols import Tables
from ljp_engine.trial import RECENT_YEARS, Trial, chance_lead

_METRIC = "1 - macro F1"
_TOLERANCE = 1.6
"""Lower than the usual, since this loss cannot pass 1."""


def trial(new: Predictor, test: Sequence[Case], rival: Model, tables: Tables) -> Trial:
    """On those of the new model's test cases that are recent or undated, and that the rival never saw."""
    years = {case.doc_id: day.year for case in test if (day := case.factors["pending_on"])}
    # The rival's years count too, so that old cases cannot unseat a model of new ones.
    latest = min(max([*years.values(), rival.scope.last_year]), date.today().year)
    since = latest - RECENT_YEARS + 1
    recent = [case for case in test if case.decided and years.get(case.doc_id, since) >= since]
    cases = sorted(seen_and_unseen(rival, recent)[1], key=lambda case: case.doc_id)
    if not cases:
        return Trial(rival.info.version, 0, _METRIC, since=since if years else None)

    # The rival reads the cases its own way, which may be by their fact summaries.
    reread = rival.read_decided(tables, [case.doc_id for case in cases])
    labels = outcome_labels(cases)
    known = labels != UNLABELLED
    ours, theirs = (answer(*side).outcomes["msjudge"][known] for side in ((new, cases), (rival.predictor, reread)))

    def loss(chosen: Ints) -> float:
        return 1 - macro_f1(labels[known], chosen)

    # Its card says nothing of how the rival does on another kind of input.
    familiar = all(map(rival.scope.has_input_kind, cases))
    return Trial(
        against=rival.info.version,
        cases=len(cases),
        metric=_METRIC,
        new_loss=loss(ours),
        old_loss=loss(theirs),
        chance=chance_lead(loss, ours, theirs, case_of_claim(cases)[known]),
        since=since if years else None,
        usual_loss=1 - rival.info.card["evaluation"]["claims"]["msjudge"]["macro_f1"] if familiar else None,
        tolerance=_TOLERANCE,
    )
