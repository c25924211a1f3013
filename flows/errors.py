"""The failures that have an exit status of their own. Any other `InputError` is status 1."""

import sys

from warehouse.schema.records import InputError

FAILED, WRONG_USAGE, SOME_REFUSED, TRY_LATER = 1, 2, 3, 75


class UsageError(InputError):
    """Wrong arguments or settings."""

    exit_status = WRONG_USAGE


class TryLaterError(InputError):
    """Another run holds the home, or the court's service is closed."""

    exit_status = TRY_LATER


def refuse_on_windows() -> None:
    """Runs rely on POSIX signals, process groups and locks."""
    if sys.platform == "win32":
        raise UsageError("This command does not run on Windows itself: install ljp-engine under WSL.")
