"""Keeping the models current: train each that has enough new cases. One takes over only by winning its trial."""

from filelock import FileLock, Timeout

from flows import suits, training
from flows.errors import TryLaterError
from flows.home import Home
from flows.run.summary import Summary
from flows.trials import cases_by_model
from ljp_engine.protocols import Progress
from warehouse.query import open_published
from warehouse.schema.records import InputError


def train_what_is_due(home: Home, progress: Progress) -> Summary:
    """Counts the models `trained`, with a note on each. A model that cannot be trained does not stop the others."""
    summary = Summary()
    home.models.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(home.models / ".retraining.lock").acquire(blocking=False)
    except Timeout:
        raise TryLaterError(f"Another command is retraining the models of {home.root}.") from None
    with held:
        with open_published(home.published) as db:
            models = cases_by_model(home, db)
        for name, cases in models.items():
            if not cases.is_due:
                summary.notes.append(f"{name}: {cases.new:,} new cases are too few to train again.")
                continue
            progress(f"Training {name}, which has {cases.new:,} new cases")
            try:
                trained = training.train(home, suits.of_model(name), progress)
            except InputError as error:
                summary.problems.append(f"{name} could not be trained: {error}")
                continue
            summary.counts["trained"] += 1
            outcome = "is now in use" if trained.in_use else "is stored but not in use"
            summary.notes.append(f"{name}: {trained.model.version} {outcome}: {trained.trial or 'it is the first'}.")
    return summary
