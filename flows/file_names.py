"""Between a file's real name and the one that is published."""

from pathlib import Path

from extractors.text.names.file_names import perhaps_personal
from flows.home import Home
from warehouse.file_names import FileNames

NAMES = FileNames(perhaps_personal)


def ids_for(name: str) -> list[str]:
    """What a person may mean by a doc_id, or by a file's name with or without its folder and suffix."""
    spellings = (name.strip(), Path(name.strip()).name, Path(name.strip()).stem)
    return list(dict.fromkeys(each for spelling in spellings for each in (spelling, NAMES.doc_id(spelling))))


def real_source(home: Home, source: str) -> str:
    """A published `source` with the names of its folders and file put back, as far as this user can list them."""
    path, mark, member = source.partition("!")
    real = Path()
    for part in Path(path).parts:
        try:
            entries = (entry.name for entry in (home.root / real).iterdir()) if part.startswith("file-") else ()
            real /= next((name for name in entries if NAMES.source(name) == part), part)
        except OSError:
            real /= part
    return f"{real}{mark}{member}"
