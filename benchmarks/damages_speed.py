"""Speed of the solatium models in CPU time on one thread, beside scikit-learn and shap. The plaintiffs are invented."""

import subprocess
import sys
import time

import numpy as np
import pyarrow as pa
import shap
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from benchmarks.measuring import show
from ljp_engine.damages import load
from ljp_engine.damages.boosting import booster
from ljp_engine.damages.conversion import boosted_trees, join
from ljp_engine.precedents.traits import TRAITS
from ljp_engine.registry import STARTERS
from tests.damages.invented import deaths, injuries

STORED = 100_000
BATCH = 2000


def rate(count, work, *arguments):
    times = []
    for _ in range(2):
        started = time.process_time()
        work(*arguments)
        times.append(time.process_time() - started)
    return count / min(times)


def whole_model(model, pool):
    batch, name = pool.slice(0, BATCH), model.info.name
    show(f"{name}: with ranges", f"{rate(STORED, model.predict, pool):,.0f} plaintiffs/s", "", "20,000/s")
    both = rate(BATCH, lambda: (model.score(batch), model.comparables(batch, pool)))
    show(f"{name}: SHAP and comparables", f"{both:,.0f} plaintiffs/s", f"against {STORED:,} stored", "500/s")

    def brute_force():
        traits = TRAITS[model.factor_set.table.name]
        stored, asked = (
            np.nan_to_num(np.vstack([trait.place(rows) for trait in traits]).T.astype(np.float32))
            for rows in (pool, batch)
        )
        NearestNeighbors(n_neighbors=25, algorithm="brute").fit(stored).kneighbors(asked)

    ours = rate(BATCH, model.comparables, batch, pool)
    show(
        f"{name}: comparables alone",
        f"{ours:,.0f}/s",
        f"scikit-learn, 25 nearest: {rate(BATCH, brute_force):,.0f}/s",
        "2×",
    )


def trees_alone(model):
    """A booster of the model's size, on inputs of which as many are flags, so that the libraries can run it too."""
    lines, random = model.parts.with_claim.regressor.lines, np.random.default_rng(0)
    matrix = random.random((20_000, len(lines.slope)), np.float32)
    matrix[:, lines.highest == 1] = matrix[:, lines.highest == 1] < 0.2
    cases = model.info.card["cases"]
    fitted = booster(cases).fit(matrix[:cases], matrix[:cases] @ random.normal(size=matrix.shape[1]) ** 3)
    trees, explainer, batch = join(boosted_trees(fitted)), shap.TreeExplainer(fitted), matrix[:BATCH]
    assert np.allclose(trees.shap(batch[:50]), explainer.shap_values(batch[:50]), atol=1e-4)
    for what, rows, ours, library, theirs in (
        ("trees", matrix, trees.predict, "scikit-learn", fitted.predict),
        ("TreeSHAP", batch, trees.shap, "shap", explainer.shap_values),
    ):
        own, other = (rate(len(rows), work, rows) for work in (ours, theirs))
        show(f"{model.info.name}: {what} alone", f"{own:,.0f}/s", f"{library}: {other:,.0f}/s", "2×")


def cpu_seconds(script):
    timed = f"{script}\nimport time; print(time.process_time())"
    return float(subprocess.run([sys.executable, "-c", timed], check=True, capture_output=True).stdout)


def cold_start(name):
    ours = cpu_seconds(
        "from ljp_engine.damages import load; from ljp_engine.registry import STARTERS\n"
        f"model = load(STARTERS / '{name}')\n"
        "rows = model.factor_set.table.from_rows([{'doc_id': 'a', 'plaintiff_no': 1, 'claimed_twd': 2000000}])\n"
        "model.score(rows); model.total(rows)"
    )
    show(
        f"{name}: import, load, score", f"{ours:.2f} s", f"import shap alone: {cpu_seconds('import shap'):.2f} s", "4 s"
    )


if __name__ == "__main__":
    pa.set_cpu_count(1)
    with threadpool_limits(1):
        for name, pool in (("damages", deaths(STORED // 2).slice(0, STORED)), ("injury", injuries(STORED))):
            model = load(STARTERS / name)
            whole_model(model, pool)
            trees_alone(model)
            cold_start(name)
