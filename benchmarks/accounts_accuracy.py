"""The reading of accounts against its answer key, by part and by era, beside a reader with no arithmetic."""

import re
import runpy

from benchmarks.keys import SHARED
from benchmarks.taiwan_accuracy import PARTS, answers, documents, extractions, key_of
from extractors.taiwan.accounts.labels import find_words
from extractors.text.cleaning import clean
from extractors.text.numerals import find_sums
from warehouse.schema.accounts import HEADS_OF_DAMAGE

ERAS = {"1997-2011": ("older.parquet",), "recent": ("death.zip", "injury.parquet")}
MEASURES = (
    "claimed",
    "allowed",
    "prayed_twd",
    "ordered_twd",
    "victim_fault_percent",
    "insurance_twd",
    "paid_twd",
    "whole",
)


def score(key, lines):
    return runpy.run_path(str(SHARED / "tools" / "score-accounts"))["score"](key, lines)


def read_era(era, key):
    ids = {line["id"] for line in key}
    return {doc_id: line for name in ERAS[era] for doc_id, line in answers(extractions(name, only=ids)).items()}


def baseline_answer(document):
    """One plaintiff. A head is claimed at the first sum that follows its name, and allowed at the last."""
    text = clean(document.text).text

    def sum_after(offset):
        return next((found.value for found in find_sums(text, offset, offset + 30)), None)

    words, heads = find_words(text, 0, len(text)), {}
    for head in HEADS_OF_DAMAGE:
        sums = [sum_after(word.end) for word in words if word.label == head.name and word.is_plain]
        if sums := list(filter(None, sums)):
            heads[head.name] = [sums[0], sums[-1]]
    ruling, prayer = re.search("主文", text), re.search("聲明[^。]{0,30}?給付", text)
    account = {
        "prayed_twd": prayer and sum_after(prayer.end()),
        "ordered_twd": ruling and (sum_after(ruling.end()) or 0),
    }
    return {"accounts": [account | {"heads": heads, "victim_fault_percent": 0, "insurance_twd": 0, "paid_twd": 0}]}


def report(title, key, lines, baseline):
    ours, theirs = score(key, lines), score(key, baseline)
    print(f"\n{title}: {len(key)} judgments\n{'':24}stated precision recall    F1  baseline F1")
    for name in MEASURES:
        row = ours[name]
        figures = f"{row['stated']:6} {row['precision']:9.3f} {row['recall']:6.3f} {row['f1']:5.3f}"
        print(f"{name:24}{figures} {theirs[name]['f1']:12.3f}")
    scored = [line for line in key if line["status"] == "decided"]
    marks = [bool(row.get("reconciles")) for line in scored for row in lines.get(line["id"], {}).get("accounts", ())]
    print(
        f"marked `reconciles`: {sum(marks)} of {len(marks)}, of which {ours['reconciled']['precision']:.3f} are right"
    )


if __name__ == "__main__":
    keys = {part: key_of("accounts", is_held_out) for part, is_held_out in PARTS.items()}
    everything = [line for key in keys.values() for line in key]
    ids = {line["id"] for line in everything}
    texts = {era: [d for name in names for d in documents(name) if d.doc_id in ids] for era, names in ERAS.items()}
    baseline = {document.doc_id: baseline_answer(document) for own in texts.values() for document in own}
    lines = {doc_id: line for era in ERAS for doc_id, line in read_era(era, everything).items()}
    for part, key in keys.items():
        report(part, key, lines, baseline)
        for era, own in texts.items():
            of_era = {document.doc_id for document in own}
            report(f"{part}, {era}", [line for line in key if line["id"] in of_era], lines, baseline)
