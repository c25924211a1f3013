"""Read a list of injuries into medical terms, body parts and kinds of injury.

What a word means depends on its neighbours: 斷裂 is a fracture after a bone, a dental injury after a tooth and a tear
after a ligament. So jieba cuts the list by the medical dictionary, and spaCy's matcher reads the words' classes.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from io import BytesIO
from itertools import groupby, product

from extractors.taiwan.factors.medical_terms import BODY_PARTS_OF, FALSE_FRIENDS, LESIONS, WORD_CLASS
from extractors.taiwan.factors.worst_injury import worst_injury
from extractors.text.rules import Rule
from warehouse.schema.table import names
from warehouse.schema.taiwan import BODY_PARTS, GRAVITY, INJURY_KINDS

# Sequences of word classes: `|` separates alternatives, and `*` repeats.
_KINDS = {
    "abrasion": ["ABRASION|GRAZED_BRUISE"],
    "contusion": ["CONTUSION|GRAZED_BRUISE"],
    "sprain": ["SPRAIN"],
    "laceration": ["LACERATION", "SITE|DIGIT|LIMBS|EYE|EYES QUALIFIER* TEAR"],
    "burn": ["BURN"],
    "concussion": ["CONCUSSION"],
    "dental_injury": ["TOOTH QUALIFIER* SEVERE* TEAR|LOSS|FRACTURE|DISLOCATION|HARM", "TEAR|LOSS TOOTH"],
    "dislocation": ["DISLOCATION", "DISC QUALIFIER* BULGE|TEAR"],
    "ligament_tear": ["LIGAMENT QUALIFIER* TEAR|LACERATION"],
    "fracture": ["FRACTURE", "BONE QUALIFIER* TEAR"],
    "severe_fracture": ["SEVERE QUALIFIER* SITE* DIGIT* BONE* FRACTURE"],
    "nerve_injury": ["NERVE QUALIFIER* HARM|TEAR|CONTUSION|LACERATION", "HARM NERVE"],
    "organ_injury": ["CHEST_LEAK", "ORGAN QUALIFIER* TEAR|LACERATION|CONTUSION|BLEED|HARM"],
    "brain_injury": ["BRAIN_DAMAGE", "BRAIN QUALIFIER* BLEED|CONTUSION|HARM"],
    "amputation": ["AMPUTATION|LOST_DIGIT", "ORGAN|EYE|EYES REMOVAL"],
    "paralysis": ["PARALYSIS|PARESIS|HELPLESS"],
    "sense_loss": ["BLINDNESS|FULL_BLINDNESS|SENSE_LOSS", "EYE|EYES TEAR* REMOVAL"],
    "mental_injury": ["MENTAL"],
    "catastrophic": ["PARALYSIS|HELPLESS|AMPUTATION|BLINDNESS|FULL_BLINDNESS", "EYE|EYES TEAR* REMOVAL"],
    "total_disability": ["HELPLESS|FULL_BLINDNESS", "LIMBS SITE* QUALIFIER* PARALYSIS|AMPUTATION", "EYES BLINDNESS"],
    "lost_digit": ["DIGIT QUALIFIER* SEVERE* FRACTURE* QUALIFIER* AMPUTATION"],
}
# A tear of these is no flesh wound, and a broken tooth no fracture, whatever the last word says.
_OVERRULED_BY = {
    "laceration": ("ligament_tear", "organ_injury"),
    "fracture": ("dental_injury",),
    "severe_fracture": ("dental_injury",),
    "dislocation": ("dental_injury",),
    "catastrophic": ("lost_digit",),
}

_NOTHING_HURT = dict.fromkeys(names((*BODY_PARTS, *INJURY_KINDS, *GRAVITY)), False)
_PAUSE = re.compile("([、，；])")
_REMEMBERED = 4096  # lists of injuries repeat each other's items

DIED = Rule(
    "diagnosis.died",
    r"(?<![胞織兒胎無未免])(?:死亡(?![率險危風])|身亡|身故|不治(?!療)|往生|過世|去世|致死(?!率)|腦死|罹難|喪生)"
    r"|急救無效|(?i:\b(?:died|dead|death|deceased|fatal|DOA)\b)",
    ["死亡", "身亡", "身故", "送醫不治", "往生", "過世", "去世", "致死", "腦死", "罹難", "喪生", "急救無效", "died"],
    ["胎兒死亡", "有死亡風險"],
)
ITEM = Rule("diagnosis.item", r"[^、，；。,;\n]+", ["左膝挫傷"])
HARMLESS = Rule("diagnosis.harmless", "術|住院|治療|休養|門診|復健", ["術後", "住院", "治療", "休養", "門診", "復健"])


def read_diagnosis(passage: str) -> dict[str, str | int | bool]:
    """The description's columns of `injury_factors`, or nothing where the passage names no injury."""
    words = _affirmed([word for piece in _PAUSE.split(passage) for word in _terms(piece)])
    # 外傷 or 受傷 with no site says only that there was an injury.
    if not any(WORD_CLASS[word] in LESIONS for word in words) or all(WORD_CLASS[word] == "HARM" for word in words):
        return {}
    matches = set(_kinds_in(words))
    found = [(k, end) for k, end in matches if not any((other, end) in matches for other in _OVERRULED_BY.get(k, ()))]
    kinds = [kind for kind, _ in found]
    parts = {f"injured_{part}" for word in words for part in BODY_PARTS_OF.get(word, ())}
    return {
        "injury_description": " ".join(word for word in words if WORD_CLASS[word] != "BREAK"),
        "injuries": _count_injuries(words),
        "fractures": kinds.count("fracture"),
        **worst_injury(words, found),
        **_NOTHING_HURT,
        **dict.fromkeys(_NOTHING_HURT.keys() & {*parts, *kinds}, True),
        "diagnosis_unclear": False,
    }


def read_typed_diagnosis(typed: str) -> dict[str, str | int | bool]:
    """As `read_diagnosis`, for a cell that holds nothing else. What is not understood sets `diagnosis_unclear`."""
    items = ITEM.pattern.findall(typed)
    columns = read_diagnosis("、".join(items))
    unknown = (item for item in items if not _terms(item))
    unclear = any(any(map(str.isalpha, item)) and not HARMLESS.search(item) for item in unknown)
    return columns | {"diagnosis_unclear": unclear or not columns}


def says_died(typed: str) -> bool:
    return DIED.search(typed) is not None


def _affirmed(words: list[str]) -> list[str]:
    """Without what is only suspected or is ruled out, which runs to the end of its item."""
    kept = []
    denied = False
    for word in words:
        tag = WORD_CLASS[word]
        denied = tag == "DENIAL" or (denied and tag != "BREAK")
        if not denied:
            kept.append(word)
    return kept


def _count_injuries(words: list[str]) -> int:
    """A run of lesions, such as 挫傷瘀青, is one injury."""
    lesions = [WORD_CLASS[word] in LESIONS for word in words]
    return sum(this and not previous for previous, this in zip([False, *lesions], lesions, strict=False))


@lru_cache(_REMEMBERED)
def _terms(item: str) -> list[str]:
    return [word for word in _tokeniser()(item) if word in WORD_CLASS]


def _kinds_in(words: list[str]) -> Iterator[tuple[str, int]]:
    """Each kind of injury found, with the index after its last word. None runs over a break."""
    start = 0
    for is_break, run in groupby((WORD_CLASS[word] for word in words), key="BREAK".__eq__):
        classes = tuple(run)
        yield from () if is_break else ((kind, start + end) for kind, end in _matcher()(classes))
        start += len(classes)


@cache
def _tokeniser() -> Callable[[str], Iterator[str]]:
    import jieba

    # Given its dictionary in memory, jieba never loads its general one, writes a cache or logs.
    tokeniser = jieba.Tokenizer()
    dictionary = "\n".join(f"{word} {len(word) ** 2}" for word in (*WORD_CLASS, *FALSE_FRIENDS))
    tokeniser.FREQ, tokeniser.total = tokeniser.gen_pfdict(BytesIO(dictionary.encode()))
    tokeniser.initialized = True
    return partial(tokeniser.cut, HMM=False)


@cache
def _matcher() -> Callable[[tuple[str, ...]], set[tuple[str, int]]]:
    from spacy.matcher import Matcher
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    vocab = Vocab()
    matcher = Matcher(vocab)
    for kind, sequences in _KINDS.items():
        matcher.add(kind, [pattern for sequence in sequences for pattern in _token_patterns(sequence)])

    @lru_cache(_REMEMBERED)
    def match(classes: tuple[str, ...]) -> set[tuple[str, int]]:
        return {(vocab.strings[kind], end) for kind, _, end in matcher(Doc(vocab, words=list(classes)))}

    return match


def _token_patterns(sequence: str) -> list[list[dict[str, str]]]:
    """A pattern for each choice of alternatives, since spaCy tests `IN` in Python and equality in C."""
    return [
        [{"ORTH": tag.rstrip("*"), "OP": "*"} if tag.endswith("*") else {"ORTH": tag} for tag in choice]
        for choice in product(*(step.split("|") for step in sequence.split()))
    ]
