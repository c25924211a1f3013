"""Every benchmark in turn, each in a process of its own. `python -m benchmarks speed` or `accuracy` runs one kind."""

import subprocess
import sys

from benchmarks.keys import DATA

KINDS = {
    "speed": (
        "pipeline",
        "desk_speed",
        "readers_speed",
        "taiwan_speed",
        "mainland_speed",
        "damages_speed",
        "msjudge_speed",
    ),
    "accuracy": (
        "taiwan_accuracy",
        "accounts_accuracy",
        "appeals_accuracy",
        "formulas_accuracy",
        "mainland_accuracy",
        "loans_accuracy",
        "loans_wordings",
        "masking_accuracy",
        "damages_accuracy",
        "order_accuracy",
        "lending_law",
        "msjudge_accuracy",
    ),
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= KINDS.keys():
        sys.exit(__doc__)
    if not DATA.is_dir():
        sys.exit(f"The benchmarks are built from real documents, which are looked for in {DATA}.")
    failed = []
    for name in (name for kind in sys.argv[1:] or KINDS for name in KINDS[kind]):
        print(f"\n== {name}", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
