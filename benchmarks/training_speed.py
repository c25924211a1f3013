"""Time and memory of `ljp train`, with its trial, in a home of real plaintiffs copied under new ids.

python -m benchmarks.training_speed PLAINTIFFS [damages|injury|order]

The copies say nothing of accuracy. `ljp retrain` trains in the same way, and then scores.
"""

import resource
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import LJP, measure
from benchmarks.road_tables import road_tables
from flows import suits
from flows.home import Home
from warehouse.publish import swap, write_changes
from warehouse.store import Store


def publish_copies(home, suit, tables, copies):
    home.scratch.mkdir(parents=True)
    store = Store(home.warehouse, home.scratch, 2000)
    for table in suit.inputs:
        store.insert(table, tables[table.name].append_column("part", [[0] * tables[table.name].num_rows]))
        store.rows(
            f"""INSERT INTO {table.name}
                SELECT t.* REPLACE (doc_id || '#' || n AS doc_id, case_id || '#' || n AS case_id, n AS part)
                FROM {table.name} t, range(1, {copies}) r(n)"""
        )
    store.rows(
        f"""INSERT INTO documents BY NAME SELECT doc_id, part, min(case_id) AS case_id, 'assessed' AS status,
            make_date(max(year), 1, 1) AS decided_on FROM {suit.items.name} GROUP BY ALL"""
    )
    scored = [each.tables for each in suits.SUITS if each.tables.items in suit.inputs]
    for each in scored:  # the audit wants a prediction for every row
        store.rows(
            f"""INSERT INTO {each.predictions.name} BY NAME SELECT doc_id, plaintiff_no, part, 0 AS predicted_twd,
                0 AS low_twd, 0 AS high_twd, 'none' AS model_version, false AS in_training FROM {each.items.name}"""
        )
    for name in ("documents", *(table.name for each in scored for table in (each.items, each.predictions))):
        store.rows(f"INSERT INTO dirty SELECT '{name}', range FROM range({copies}) EXCEPT FROM dirty")
    write_changes(store, home.published)
    swap(store, home.published)
    store.close()


def main(tables, plaintiffs, model="order"):
    suit = suits.of_model(model).tables
    real = tables[suit.items.name].num_rows
    copies = -(-int(plaintiffs) // real)
    with tempfile.TemporaryDirectory() as scratch:
        home = Home.at(Path(scratch) / "home")
        publish_copies(home, suit, tables, copies)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = measure(LJP, "train", model, "--home", home.root)
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    print(f"{model}, {copies * real:,} plaintiffs: {run.seconds:.0f} s ({cpu:.0f} s CPU), {run.peak_mb / 1000:.1f} GB")


if __name__ == "__main__":
    main(road_tables(), *sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
