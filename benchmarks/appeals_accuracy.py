"""How many appeals are linked to their first instance, and whether rightly, on all the Taiwanese judgments at hand.

python -m benchmarks.appeals_accuracy [--sums]

The pairs to find are got apart from the reader: an appeal's opening holds another judgment's own printed number, and
they have a court or a party in common. A link is confirmed where the two captions share a party's name, or where the
names are masked and the dates agree. `--sums` prints each changed solatium of the set-aside third with its sentence.
"""

import re
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.keys import DATA, held_out
from extractors.taiwan.extractor import TAIWAN
from extractors.taiwan.screen import screen
from warehouse.appeal_links import link_appeals
from warehouse.schema.bookkeeping import DOCUMENTS
from warehouse.schema.records import Document
from warehouse.sources import read
from warehouse.store import Store, with_parts
from warehouse.views import VIEWS

FILES = ("death.zip", "injury.parquet", "injury-labelled.zip", "older.parquet", "more.zip", "other.zip")
_NUMBER = re.compile(r"(?:\d{2,3}|[一二三四五六七八九十百○]{2,4})年度?[^\d年]{1,8}字第[\d一二三四五六七八九十○]+號")
_PARTY = re.compile(r"(?:原告|被告|上訴人)(?!即|附帶|被)([一-鿿]{2}[一-鿿]?)")


def judgments(files=FILES):
    documents = (each for name in files for each in read(DATA / "taiwan" / name) if isinstance(each, Document))
    return {
        each.doc_id: each for each in documents if "判決" in opening(each)[:40] and "刑事判決" not in opening(each)[:40]
    }


def opening(document):
    return "".join(document.text[:3000].split()).replace("台", "臺").partition("主文")[0]


def parties(document):
    return set(_PARTY.findall(opening(document).partition("當事人")[0]))


def true_pairs(documents):
    by_number, pairs = defaultdict(list), set()
    for document in documents.values():
        if own := _NUMBER.search(opening(document), 0, 70):
            by_number[own[0]].append(document)
    for appeal in (each for each in documents.values() if "上訴人" in opening(each)):
        words = opening(appeal)
        for first in (each for number in _NUMBER.findall(words)[1:] for each in by_number[number]):
            court = re.search("..地方法院|高等法院(?:..分院)?|最高法院", opening(first))
            if first is not appeal and ((court and court[0] in words) or parties(first) & parties(appeal)):
                pairs.add((appeal.doc_id, first.doc_id))
    return pairs


def linked(documents, folder, *, to_extract):
    """A warehouse that holds every kept judgment, and the rows of those that are named, with their links made."""
    store, rows = Store(folder / "warehouse.duckdb", folder, 512), defaultdict(list)
    for document in documents.values():
        if (seen := screen(document)).kind:
            case = {"doc_id": document.doc_id, "case_id": seen.case_id or document.doc_id}
            rows[DOCUMENTS.name].append(case | {"kind": seen.kind, "decided_on": seen.decided_on})
            for extraction in TAIWAN.extract([(document, seen.kind)]) if document.doc_id in to_extract else ():
                for name, new in extraction.rows.items():
                    rows[name] += new
    for name, new in rows.items():
        table = store.catalog.published[name]
        store.insert(table, with_parts(table.from_rows(new), defaultdict(int)))
    link_appeals(store)
    for view in VIEWS:
        store.rows(f"CREATE VIEW {view.name} AS {view.sql}")
    return store


def score_links(documents, pairs, store):
    """The true pairs whose appeal is linked to that case, all the links, and the links that nothing confirms."""
    links = store.rows(
        """SELECT a.doc_id, d.doc_id, appealed_on = decided_on FROM appeals a
           JOIN documents d ON d.doc_id = first_instance_doc_id WHERE instance = 2"""
    )
    cases = dict(store.rows("SELECT doc_id, case_id FROM documents"))
    made = {(appeal, cases[first]) for appeal, first, _ in links}
    doubtful = []
    for appeal, first, same_day in links:
        is_masked = "○" in opening(documents[appeal]) + opening(documents[first])
        if not (
            any(name in opening(documents[appeal]) for name in parties(documents[first])) or (is_masked and same_day)
        ):
            doubtful.append((appeal, first))
    return {pair for pair in pairs if (pair[0], cases.get(pair[1])) in made}, links, doubtful


def main():
    documents = judgments()
    pairs = true_pairs(documents)
    to_extract = {first for _, first in pairs} | {i for i, each in documents.items() if "上訴人" in opening(each)}
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(linked(documents, Path(folder), to_extract=to_extract)) as store,
    ):
        found, links, doubtful = score_links(documents, pairs, store)
        print(
            f"{len(found)} of {len(pairs)} pairs linked ({len(found) / len(pairs):.1%}); not: {sorted(pairs - found)}"
        )
        print(f"{len(links)} links, of which nothing confirms {len(doubtful)}: {doubtful}")
        print("results:", dict(store.rows("SELECT result, count(*) FROM appeals GROUP BY ALL ORDER BY 2 DESC")))
        fates = store.rows(
            """SELECT appeal_doc_id, result, a.appeal, awarded_twd, a.appeal_awarded_twd, appeal_sentence
               FROM award_appeals a JOIN awards USING (harm, doc_id, plaintiff_no)
               JOIN appeals ON appeals.doc_id = appeal_doc_id ORDER BY ALL"""
        )
    for name, rows in (("all", fates), ("set aside", [row for row in fates if held_out(row[0])])):
        print(f"awards, {name}:", sorted(Counter(f"{result} → {fate}" for _, result, fate, *_ in rows).items()))
        same = [old == new for _, result, _, old, new, _ in rows if result == "dismissed" and new]
        print(
            f"  where the appeal is dismissed and a sum is read, it is the first court's in {sum(same)} of {len(same)}"
        )
    for row in fates if "--sums" in sys.argv else ():
        if row[2] == "changed" and held_out(row[0]):
            print(*row)


if __name__ == "__main__":
    main()
