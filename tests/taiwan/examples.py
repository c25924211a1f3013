"""The invented documents, each beside a JSON file of what must be read from it."""

from pathlib import Path

from extractors.taiwan.extract import extract
from extractors.taiwan.screen import screen
from warehouse.schema.records import Document

FOLDER = Path(__file__).parent / "documents"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))
PEOPLE = (
    "林春嬌",
    "方志明",
    "方秋月",
    "方大同",
    "石千里",
    "石萬鈞",
    "簡大為",
    "丁一山",
    "鍾美滿",
    "丁小河",
    "歐陽明月",
    "烏小川",
)


def text_of(name):
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def read(text):
    document = Document("example", text)
    return extract(document, screen(document).kind)
