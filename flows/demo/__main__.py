"""`python -m flows.demo [HOME]`: the nightly flow on invented judgments, then a page for two invented complaints."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from flows.demo.judgments import STORIES, record
from flows.demo.lending import LOANS, judgment
from flows.home import Home

COMPLAINTS = {"taiwan": "complaint_taiwan.txt", "mainland": "complaint_mainland.txt"}


def main() -> None:
    home = Home.at(sys.argv[1] if len(sys.argv) > 1 else "demo-home")
    home.inbox.mkdir(parents=True, exist_ok=True)
    for number, story in enumerate(STORIES, 1):
        path = home.inbox / f"invented-{number:02}.json"
        path.write_text(json.dumps(record(story, number), ensure_ascii=False), encoding="utf-8")
    for number, loan in enumerate(LOANS, 1):
        (home.inbox / f"invented-loan-{number}.txt").write_text(judgment(loan, number), encoding="utf-8")

    def ljp(*arguments: str | Path) -> None:
        if status := subprocess.call([sys.executable, "-m", "flows.cli", *arguments, "--home", home.root]):
            sys.exit(status)

    ljp("nightly")
    for name, source in COMPLAINTS.items():
        complaint = shutil.copyfile(Path(__file__).with_name(source), home.root / f"{name}.txt")
        ljp("estimate", complaint, "--out", complaint.with_suffix(".html"))
    pages = " and ".join(str(home.root / f"{name}.html") for name in COMPLAINTS)
    print(f"\nOpen {pages}. The complaints and all their precedents are invented.")


if __name__ == "__main__":
    main()
