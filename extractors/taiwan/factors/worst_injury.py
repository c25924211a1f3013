"""Where the gravest injuries lie: a broken collarbone with a grazed knee is an injury of the arm."""

from extractors.taiwan.factors.medical_terms import BODY_PARTS_OF, LESIONS, WORD_CLASS
from warehouse.schema.taiwan import INJURY_GRADES, INJURY_SITES

_SITE_OF = {stem: site for site, stems in INJURY_SITES.items() for stem in stems.split()}


def worst_injury(words: list[str], kinds: list[tuple[str, int]]) -> dict[str, str]:
    """`worst_parts` and `worst_sites`, from a diagnosis and its kinds of injury, each with the index after its end."""
    graded = [(INJURY_GRADES.get(kind, 0), end) for kind, end in kinds]
    located = [(grade, sites) for grade, end in graded if (sites := _sites_before(words, end))]
    worst = max((grade for grade, _ in located), default=0)
    sites = [site for grade, each in located if grade == worst for site in each] if worst else words
    columns = {
        "worst_parts": {part for site in sites for part in BODY_PARTS_OF.get(site, ())},
        "worst_sites": {name for site in sites for stem, name in _SITE_OF.items() if stem in site and worst},
    }
    return {column: " ".join(sorted(values)) for column, values in columns.items() if values}


def _sites_before(words: list[str], end: int) -> list[str]:
    """Back from a lesion to the one before it. In `脛骨開放性骨折及脫臼` the dislocation has the fracture's site."""
    sites: list[str] = []
    for word in reversed(words[:end]):
        if sites and WORD_CLASS[word] in LESIONS:
            break
        if WORD_CLASS[word] == "BONE" and sites[-1:] in (["頭"], ["頸"]):
            sites.pop()  # a bone's own head or neck
        if BODY_PARTS_OF.get(word):
            sites.append(word)
    return sites
