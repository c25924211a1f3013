"""The facts that a person set."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.msjudge.arrays import Floats
from ljp_engine.msjudge.cases import Case
from ljp_engine.protocols import Tables
from warehouse.schema.mainland import FACTS
from warehouse.schema.records import InputError
from warehouse.schema.suits.lending import FACT_PREDICTIONS


def read_corrections(cases: Sequence[Case], corrected_facts: pa.Table | None) -> Floats:
    """[cases, facts]: 1 or 0 where a person set the fact, else NaN."""
    corrections = np.full((len(cases), len(FACTS)), np.nan)
    if corrected_facts is not None:
        row_of = {case.doc_id: index for index, case in enumerate(cases)}
        for doc_id, fact, value in map(itemgetter("doc_id", "fact", "value"), corrected_facts.to_pylist()):
            if fact not in FACTS:
                raise InputError(f"There is no fact {fact!r}. The facts are {', '.join(FACTS)}.")
            if doc_id in row_of:
                corrections[row_of[doc_id], FACTS.index(fact)] = value
    return corrections


def corrected_facts_of(tables: Tables) -> pa.Table | None:
    """From the warehouse's `corrections`, if they are among the tables."""
    if "corrections" not in tables:
        return None
    made = tables["corrections"].filter(pc.field("subject") == FACT_PREDICTIONS.name)
    return pa.table({"doc_id": made["doc_id"], "fact": made["factor"], "value": made["value"].cast("bool")})


def by_fact(corrections: Floats) -> dict[str, bool]:
    """One case's row of `read_corrections`, without the facts that nobody set."""
    return {fact: value == 1 for fact, value in zip(FACTS, corrections.tolist(), strict=True) if value in (0, 1)}
