"""A whole kind of suit in a few lines: a dog bite, where the court awards half of the claim."""

import re
from dataclasses import dataclass

from extractors.extractor import Extractor
from flows.suits import Suit
from warehouse.schema.factor import Factor, label
from warehouse.schema.records import Extraction, Screening
from warehouse.schema.suit import SuitTables
from warehouse.schema.table import DOC_ID, MODEL_VERSION, PLAINTIFF_NO, Column, Table

KEY = ("doc_id", "plaintiff_no")
CLAIMED = Factor("claimed_twd", "BIGINT", "plaintiff", "before_ruling", label("claimed", "請求"), "The sum claimed.")
AWARDED = Factor("awarded_twd", "BIGINT", "plaintiff", "at_ruling", label("awarded", "判准"), "The sum awarded.")
PREDICTED = Column("predicted_twd", "BIGINT", "The sum expected.")
BITES = Table("bites", "a bitten plaintiff", KEY, (DOC_ID, PLAINTIFF_NO, CLAIMED, AWARDED))
PREDICTIONS = Table("bite_predictions", "a bitten plaintiff", KEY, (DOC_ID, PLAINTIFF_NO, PREDICTED, MODEL_VERSION))


def screen(document):
    return Screening("bite", "a dog bit somebody") if "犬咬" in document.text else None


def extract(documents):
    [(document, _)] = documents
    sums = dict(zip((CLAIMED.name, AWARDED.name), map(int, re.findall(r"(\d+)元", document.text)), strict=False))
    rows = {BITES.name: [{"doc_id": document.doc_id, "plaintiff_no": 1, **sums}]}
    return [Extraction(document.doc_id, "decided" if AWARDED.name in sums else "open", "a bite", rows)]


@dataclass(frozen=True)
class Half:
    """Its own trainer. It would copy the award if it were ever shown one."""

    version: str = ""

    def load(self, folder):
        return Half(folder.name)

    def score_tables(self, tables):
        rows = [
            row | {"predicted_twd": row["awarded_twd"] or row["claimed_twd"] // 2, "model_version": self.version}
            for row in tables[BITES.name].to_pylist()
        ]
        return {PREDICTIONS.name: PREDICTIONS.from_rows(rows)}


DOG_BITE = Suit(
    SuitTables(name="bite", model="half", items=BITES, inputs=(BITES,), outputs=(PREDICTIONS,)),
    (Extractor(kinds=("bite",), screen=screen, extract=extract),),
    Half(),
)
