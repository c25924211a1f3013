"""Invented cases in wordings that no rule was fitted to, from the file to the outcomes and the principal due.

python -m benchmarks.loans_wordings
"""

import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

UNSEEN = Path(__file__).with_name("loans_unseen.txt")
KINDS = {"p": "principal", "i": "interest", "n": "penalty", "f": "fees", "g": "guarantee", "s": "guarantee"}


class Case(NamedTuple):
    outcomes: dict[str, str]
    """By kind of claim, the first letter of the outcome that the law gives."""
    principal: int
    text: str


def read_cases(path):
    """Each opens with a line such as `## name pS iP 90000`: principal supported, interest in part, 90,000 due."""
    cases = {}
    for block in path.read_text(encoding="utf-8").split("## ")[1:]:
        heading, text = block.split("\n", 1)
        name, *outcomes, principal = heading.split()
        cases[name] = Case({KINDS[kind]: outcome.lower() for kind, outcome in outcomes}, int(principal), text)
    return cases


def write_cases(cases, folder):
    for name, case in cases.items():
        (folder / f"{name}.txt").write_text(case.text, encoding="utf-8")


def main():
    from benchmarks.lending_law import is_near, predictions
    from ljp_engine import msjudge
    from ljp_engine.registry import STARTERS

    cases, counts = read_cases(UNSEEN), Counter()
    with tempfile.TemporaryDirectory() as folder:
        write_cases(cases, Path(folder))
        predicted = predictions(msjudge.load(STARTERS / "msjudge"), [Path(folder)])
    for name, case in cases.items():
        rows = predicted[name]
        for kind, outcome in case.outcomes.items():
            found = {row["outcome"][0] for row in rows if row["kind"] == kind}
            counts.update(claims=1, right=found == {outcome}, support=outcome == "s")
        counts.update(
            due=bool(rows) and is_near(rows[0]["principal_due_cny"], case.principal),
            uncut=case.outcomes["principal"] == "s",
        )
    print(
        f"{counts['right']} of {counts['claims']} outcomes (always support: {counts['support']}); "
        f"{counts['due']} of {len(cases)} principals (as claimed: {counts['uncut']})"
    )


if __name__ == "__main__":
    main()
