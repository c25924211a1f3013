"""The paper's names for its factors and its target."""

import re

from warehouse.schema.taiwan import PAPER_FACTORS

_PROFILE = (
    "The number of children that the {party} raises",
    "The number of relatives that the {party} needs to support",
    "The {party}'s educational background",
    "The {party}'s occupation",
    "The {party}'s income",
    "The amount of real estate that the {party} possesses",
    "The number of automobiles that the {party} possesses",
    "The number of motorcycles that the {party} possesses",
    "The number of investments that the {party} holds",
    "The {party} is in debt",
    "The {party} belongs to disadvantaged and vulnerable groups",
)

HEADINGS = dict(
    zip(
        PAPER_FACTORS,
        (
            "The total number of plaintiffs who are the victim's parents in the same case",
            "The total number of plaintiffs who are the victim's spouse in the same case",
            "The total number of plaintiffs who are the victim's children in the same case",
            "The total number of plaintiffs in the same case",
            "The age of the victim",
            "The victim is the only child of the plaintiff",
            "The victim is in poor health",
            "The plaintiff is the victim's parents",
            "The plaintiff is the victim's spouse",
            "The plaintiff is the victim's child",
            *(heading.format(party=party) for party in ("plaintiff", "defendant") for heading in _PROFILE),
            "The sum of mental suffering damages that all plaintiffs claim in the same case",
            "The mental suffering damages that plaintiff claims",
        ),
        strict=True,
    )
)
"""By our column's name, as in the paper's Table 1."""

_TARGETS = (
    "discretionary damages",
    "discretionary damages of mental suffering",
    "mental suffering damages",
    "awarded",
    "award",
    "target",
    "y",
)
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_SERIAL_NUMBER = re.compile(r"(?:x|f|factor|feature)?[ _]?(\d{1,2})")


def column_for(heading: str) -> str | None:
    """Our name for one of the paper's headings or serial numbers. The paper itself varies articles and plurals."""
    if serial := _SERIAL_NUMBER.fullmatch(heading.strip().lower()):
        return dict(enumerate(PAPER_FACTORS, 1)).get(int(serial[1]))
    return _BY_WORDS.get(_words(heading))


def _words(heading: str) -> tuple[str, ...]:
    words = (word.rstrip("s") for word in re.findall("[a-z]+", _ASIDE.sub(" ", heading.lower())))
    return tuple(word for word in words if word not in ("", "the", "that"))


_BY_WORDS = {_words(text): name for name, text in HEADINGS.items()} | dict.fromkeys(
    map(_words, _TARGETS), "awarded_twd"
)
