"""Processor time and peak memory of one training, on real plaintiffs copied under new ids. It says nothing of accuracy.

python -m benchmarks.training_speed ROWS [injury|order]
"""

import resource
import sys
import time

import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.order_accuracy import ARCHIVES
from flows import suits
from flows.extract import extract_tables


def copied(table, times):
    def renamed(rows, copy):
        for name in ("doc_id", "case_id"):
            ids = pc.binary_join_element_wise(rows[name], str(copy), "#")
            rows = rows.set_column(rows.column_names.index(name), name, ids)
        return rows

    return pa.concat_tables(renamed(table, copy) for copy in range(times))


def main(rows, model="order"):
    suit, tables = suits.of_model(model), extract_tables(ARCHIVES)
    items = suit.tables.items.name
    times = -(-int(rows) // tables[items].num_rows)
    tables = {table.name: copied(tables[table.name], times) for table in suit.tables.inputs}
    start = time.process_time()
    suit.trainer.train(tables, None, print)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{model}, {tables[items].num_rows:,} plaintiffs: {time.process_time() - start:.0f} s, {peak:.1f} GB at most")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
