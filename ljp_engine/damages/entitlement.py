"""Who has no right to a solatium, whatever a model would say."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ljp_engine.damages.arrays import Array, numbers

NO_RIGHT = {
    "death": "only the dead person's parents, spouse and children have a solatium (Civil Code art. 194)",
    "injury": "of the relatives, only parents, a spouse and children have a solatium (Civil Code art. 195(3))",
}
"""By harm."""


def has_no_right(rows: pa.Table) -> Array:
    """A brother, grandchild or cohabitant, say, who claims for another's death or injury."""
    distant: Array = np.asarray(pc.equal(rows["relation"], "other").fill_null(False))
    return distant & (numbers(rows, "relative_claim") != 0) if "relative_claim" in rows.column_names else distant
