"""What masking lets through and what it eats, in the held-out third of the real documents, with fresh names put in."""

import random
import re
from collections import Counter

from benchmarks import name_places
from benchmarks.keys import held_out
from extractors.mainland.document.people import People
from extractors.mainland.judgment import read_judgment
from extractors.mainland.masking import mask_passage
from extractors.mainland.screen import screen
from extractors.taiwan.document.names import is_mask
from extractors.taiwan.masking import name_spans
from extractors.text.cleaning import clean
from extractors.text.masking import apply_masks
from warehouse.schema.records import Document

GRAMMAR = {"Taiwan": "是不無有為在自向應", "mainland": "是不无还有为在自向"}
NUMBERS = {
    "Taiwan": (
        "A1########",
        "Ｂ２########",
        "C1## ### ###",
        "09########",
        "09##-###-###",
        "(02)2###-####",
        "ZZQ-####",
        "00############",
    ),
    "mainland": (
        "33019919900307###X",
        "330199 19900307 ####",
        "139########",
        "139-####-####",
        "0571-8#######",
        "6200 #### #### ####",
        "浙Z#####",
    ),
}
AROUND_NUMBERS = ("，{}，", "（{}）", ".{}.", "，即{}的")


def fresh_names(place, documents):
    """To recombine: on the mainland jieba's held-out names, in Taiwan those of the held-out documents."""
    if place == "mainland":
        return [name for name in name_places.mainland_names() if held_out(name)]
    return sorted(
        {name for each in documents for name in each.parties | each.others if len(name) == 3 and "○" not in name}
    )


def refill(document, place, pool, rng):
    """The original text with a fresh name for each person, and a number; and what kind of detail each is."""
    fresh, kinds = {}, {}
    for name in sorted(document.parties | document.others):
        new = ""
        while not new or new in document.text or any(new[:2] == other[:2] for other in kinds):
            given = rng.choice(pool)[1:]
            if (chance := rng.random()) < 0.05:
                given = rng.choice(GRAMMAR[place]) + given[1]
            elif chance < (0.3 if place == "mainland" else 0.08):
                given = given[1]
            new = rng.choice(pool)[0] + given
        fresh[name] = new
        kinds[new] = "parties" if name in document.parties else "other people"
    spaced = "|".join(r"\s*".join(map(re.escape, name)) for name in sorted(fresh, key=len, reverse=True))

    def replace(match):  # keeps a line break that falls inside the name
        new, gap = fresh["".join(match[0].split())], re.search(r"\s+", match[0])
        return new[:1] + gap[0] + new[1:] if gap else new

    text = re.sub(spaced or "(?!)", replace, document.original)
    number = re.sub("#", lambda _: rng.choice("123456789"), rng.choice(NUMBERS[place]))
    if commas := [match.start() for match in re.finditer("(?<=[一-鿿])，", text)]:  # not to make a decimal
        at = rng.choice(commas)
        text = text[:at] + rng.choice(AROUND_NUMBERS).format(number) + text[at + 1 :]
        kinds[_bare(number)[-5:]] = "numbers"
    return text, kinds


def masked(place, text):
    """Before and after: Taiwan's whole text, as on a page, and the mainland's passages that get published."""
    if place == "Taiwan":
        spans = name_spans(text)
        return _bare(text), _bare(apply_masks(text, spans)), [_bare(text[start:end]) for start, end, _ in spans]
    people = People()
    judgment = read_judgment(text, people)
    passages = [turn.words for turn in judgment.pleadings] + [claim.words for claim in judgment.claims]
    passages += [judgment.cleaned.text[slice(*span)] for span in (judgment.sections.findings, judgment.sections.ruling)]
    hidden = [_bare(passage[start:end]) for passage in passages for start, end, _ in people.find(passage)]
    return _bare("|".join(passages)), _bare("|".join(mask_passage(passage, people) for passage in passages)), hidden


def _bare(text):
    return "".join(clean(text).text.split())


def measure(place, documents, seed=0):
    """Counts of details present and left, by kind; and the masked words that are no known name, with the letters read.

    A person is left if the name shows at any of its places. A longer name is also left if its given name shows.
    """
    rng, pool = random.Random(seed), fresh_names(place, documents)
    present, left, unknown, letters = Counter(), Counter(), Counter(), 0
    for document in documents:
        text, kinds = refill(document, place, pool, rng)
        before, after, hidden = masked(place, text)
        letters += len(before)
        for detail, kind in kinds.items():
            given = detail[1:] if len(detail) == 3 and before.count(detail[1:]) == before.count(detail) else detail
            present[kind] += detail in before
            left[kind] += detail in before and given in after
        unknown.update(
            word
            for word in hidden
            if word not in kinds and re.fullmatch("[一-鿿]{2,4}", word) and not is_mask(word) and "公司" not in word
        )
    return present, left, unknown, letters


def is_published(place, document):
    return place == "Taiwan" or screen(Document(document.doc_id, document.original)).kind == "cn_judgment"


def documents_of(place, keep=held_out):
    read = name_places.taiwan_documents if place == "Taiwan" else name_places.mainland_documents
    return [each for each in read(keep) if is_published(place, each)]


def main():
    for place in GRAMMAR:
        documents = documents_of(place)
        present, left, unknown, letters = measure(place, documents)
        print(f"{place}: {len(documents)} documents, {letters} letters")
        for kind in sorted(present):
            print(f"  {kind} left: {left[kind]} of {present[kind]} ({left[kind] / present[kind]:.2%})")
        print(f"  masks on no known name: {unknown.total()}. Most are names too; a sample, to count the words in:")
        print(" ", *random.Random(0).sample(sorted(unknown.elements()), min(200, unknown.total())))


if __name__ == "__main__":
    main()
