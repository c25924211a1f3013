"""Taiwanese extraction against its answer keys, and what the screen keeps and the checks flag."""

import re
import runpy
from collections import Counter

from benchmarks.keys import DATA, SHARED, held_out, read_key
from extractors.taiwan.extract import extract
from extractors.taiwan.screen import screen
from extractors.text.cleaning import clean
from extractors.text.numerals import find_sums
from warehouse.schema.records import Document
from warehouse.sources import read

PARTS = {"development": False, "held out": True}
ERAS = {"2016-25": ("death", "death.zip"), "1997-2011": ("older", "older.parquet")}
"""The key and the judgments of the deaths of each era."""
SUMMARIES = ("assessed", "relation", "claimed_twd", "awarded_twd", "core", "other")


def documents(name):
    return [found for found in read(DATA / "taiwan" / name) if isinstance(found, Document)]


def extractions(name, only=None):
    kinds = ((document, screen(document).kind) for document in documents(name) if not only or document.doc_id in only)
    return {document.doc_id: extract(document, kind) for document, kind in kinds if kind}


def baseline_answer(document):
    """One plaintiff, who claims the first sum that follows 慰撫金 and is awarded the last."""
    text = clean(document.text).text
    nearby = (next(find_sums(text, word.end(), word.end() + 30), None) for word in re.finditer("慰撫金", text))
    sums = [found.value for found in nearby if found] or [None]
    plaintiff = {"relation": "child", "claimed_twd": sums[0], "awarded_twd": sums[-1]}
    return {"status": "assessed", "plaintiffs": [plaintiff], "awarded_twd": sums[-1]}


def answers(extracted):
    return {doc_id: extraction.line() for doc_id, extraction in extracted.items()}


def answers_and_baseline(name, extracted):
    return answers(extracted), {document.doc_id: baseline_answer(document) for document in documents(name)}


def key_of(harm, is_held_out):
    return [line for line in read_key(f"taiwan/{harm}.key.jsonl") if held_out(line["id"]) == is_held_out]


def score_deaths(key, lines):
    return runpy.run_path(str(SHARED / "tools" / "score-factors"))["score"](key, lines)


def right_awards(key, lines):
    return sum(lines.get(line["id"], {}).get("awarded_twd") == line["awarded_twd"] for line in key)


def on_the_road(key, lines):
    """The injury key also labels assaults and libels, which are out of scope."""
    return [line for line in key if lines.get(line["id"], {}).get("reason") != "not a road accident"]


def deaths(era, extracted):
    name_of_key, archive = ERAS[era]
    systems = answers_and_baseline(archive, extracted)
    for part, is_held_out in PARTS.items():
        key = key_of(name_of_key, is_held_out)
        ours, baseline = (score_deaths(key, lines) for lines in systems)
        print(f"\nDeaths of {era}, {part}: {len(key)} judgments\n{'':32}stated precision recall    F1  baseline F1")
        for name in [*SUMMARIES, *(sorted(set(ours) - set(SUMMARIES)) if is_held_out else ())]:
            row = ours[name]
            figures = f"{row['stated']:6} {row['precision']:9.3f} {row['recall']:6.3f} {row['f1']:5.3f}"
            print(f"{name:32}{figures} {baseline[name]['f1']:12.3f}")


def injuries():
    systems = answers_and_baseline("injury-labelled.zip", extractions("injury-labelled.zip"))
    print()
    for part, is_held_out in PARTS.items():
        labelled = key_of("injury", is_held_out)
        key = on_the_road(labelled, systems[0])
        ours, baseline = (right_awards(key, lines) for lines in systems)
        print(f"Injury award, {part}: {ours} of {len(key)} right; baseline {baseline}; {len(labelled)} labelled")


def screening():
    print()
    for name in ("death.zip", "injury.parquet", "injury-labelled.zip", "other.zip"):
        everything = documents(name)
        kept = sum(screen(document).kind is not None for document in everything)
        titled = sum("交通" in (document.title or "") for document in everything)
        print(f"Screen, {name}: keeps {kept} of {len(everything)}; a 交通 in the title would keep {titled}")


def coverage(name, table, extracted):
    rows = [row for extraction in extracted.values() for row in extraction.rows.get(table, ())]
    awarded = [row for row in rows if row["awarded_twd"]]
    flags = Counter(flag for row in awarded if row["review"] for flag in row["review"].split("; "))
    print(f"\n{name}: {dict(Counter(extraction.status for extraction in extracted.values()))}")
    print(f"  {len(rows)} rows, {len(awarded)} with an award; of those:")
    print(f"  {sum(row['claimed_twd'] is None for row in awarded):5} have no claim")
    print(f"  {sum(bool(row['review']) for row in awarded):5} are flagged: {dict(flags.most_common())}")


if __name__ == "__main__":
    by_era = {era: extractions(archive) for era, (_, archive) in ERAS.items()}
    for era, extracted in by_era.items():
        deaths(era, extracted)
    injuries()
    screening()
    coverage("death.zip", "factors", by_era["2016-25"])
    for table in ("factors", "injury_factors"):
        coverage(f"older.parquet, {table}", table, by_era["1997-2011"])
    coverage("more.zip", "injury_factors", extractions("more.zip"))
    coverage("injury.parquet", "injury_factors", extractions("injury.parquet"))
