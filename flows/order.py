"""Evaluating the model of the sum ordered on a home's decided accounts. `flows.training.train` trains it."""

from flows import suits
from flows.home import Home, HomeLike
from flows.training import published_inputs, to_stderr
from ljp_engine.damages.reports import Report
from ljp_engine.order import evaluation, load
from ljp_engine.order.training import Training, sample_of
from ljp_engine.protocols import Progress
from ljp_engine.registry import Registry
from warehouse.schema.suits.order import ORDER


def evaluate(home: HomeLike, *, progress: Progress = to_stderr) -> Report:
    """The method by case and by time beside its baseline, and the model in use on the cases that are new to it."""
    in_use = load(Registry(Home.at(home).models).in_use(ORDER.model).path)
    fits = Training(sample_of(published_inputs(home, suits.of_model(ORDER.model))))
    report = fits.evaluate(progress) | {"in_use": evaluation.of_stored(in_use, fits.sample.rows)}
    if "unavailable" in report["by_case"] and "unavailable" in report["in_use"]:
        raise fits.sample.refusal(f"There are too few cases to evaluate: {report['by_case']['unavailable']}.")
    return report
