"""`python -m flows.demo [HOME]`: the nightly flow on the invented judgments, then what it published."""

import json
import subprocess
import sys

from flows.demo.judgments import STORIES, record
from flows.home import Home

QUESTIONS = {
    "Predicted and awarded solatium (TWD)": """
        SELECT doc_id, relation, claimed_twd, low_twd, predicted_twd, high_twd, awarded_twd
        FROM damages_predictions JOIN factors USING (doc_id, plaintiff_no) ORDER BY doc_id, plaintiff_no""",
    "The factors that the model relies on most": """
        SELECT factor, round(importance, 3) AS importance FROM damages_importance ORDER BY rank LIMIT 5""",
}


def main() -> None:
    home = Home.at(sys.argv[1] if len(sys.argv) > 1 else "demo-home")
    home.inbox.mkdir(parents=True, exist_ok=True)
    for number, story in enumerate(STORIES, 1):
        path = home.inbox / f"invented-{number:02}.json"
        path.write_text(json.dumps(record(story, number), ensure_ascii=False), encoding="utf-8")

    def ljp(*arguments: str) -> None:
        if status := subprocess.call([sys.executable, "-m", "flows.cli", *arguments, "--home", str(home.root)]):
            sys.exit(status)

    ljp("nightly")
    for title, sql in QUESTIONS.items():
        print(f"\n{title}", flush=True)
        ljp("sql", sql)
    print(f"\nThese judgments are invented. To look around: ljp sql --home {home.root}")


if __name__ == "__main__":
    main()
