"""The invented documents, each beside a JSON file of what must be read from it."""

from pathlib import Path

from extractors.taiwan.extract import extract
from extractors.taiwan.screen import screen
from warehouse.schema.records import Document

FOLDER = Path(__file__).parent / "documents"
NAMES = sorted(path.stem for path in FOLDER.glob("*.txt"))
PEOPLE = (
    "林霽荷",
    "方硯舟",
    "方汀蘭",
    "方遠岫",
    "石千里",
    "石萬鈞",
    "簡嶼嵐",
    "丁嶼川",
    "鍾霽雪",
    "丁小河",
    "歐陽明月",
    "烏小川",
)


def text_of(name):
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def read(text):
    document = Document("example", text)
    return extract(document, screen(document).kind)
