"""What a lawyer would check first about a claim, as numbers. A thousand cases are too few to learn it from words."""

from collections.abc import Sequence

import numpy as np

from ljp_engine.msjudge.cases import Case, Floats
from warehouse.schema.mainland import CLAIM_KINDS

FEATURES = (*CLAIM_KINDS, "absent")


def claim_features(cases: Sequence[Case]) -> Floats:
    rows = [
        [*(claim.kind == kind for kind in CLAIM_KINDS), bool(case.defendant_absent)]
        for case in cases
        for claim in case.claims
    ]
    return np.array(rows, dtype=np.float64).reshape(-1, len(FEATURES))
