"""Kinship terms, and which of several people each term in a list belongs to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from extractors.taiwan.document.claimant import Relation
from extractors.taiwan.document.names import is_mask
from extractors.taiwan.document.parties import Party
from extractors.text.rules import Rule

_TERMS: dict[Relation, str] = {
    "other": "外?祖[父母]+|外?孫[子女]*|[胞親]?(?:兄弟[姊姐]妹|[兄弟姊姐妹哥]{1,2}長?)"
    "|媳婦?|女婿|同居人|[男女]友|未婚[夫妻]|手足",
    "parent": "父母親?|雙親|[生養老]?[父母]親?|爸爸|媽媽",
    "spouse": "配偶|丈?夫|妻子?|先生|太太|遺孀",
    "child": "(?:[\\d一二兩三四五六七八九][名位個]|全體|[\\d一二兩](?=[子女]))?(?:(?:未成年|成年|親生|婚生|唯一)之?)?"
    "(?:子女|兒女|[長次三四五六么幼稚獨養愛]生?[子女男]|兒子|女兒|[子女兒])",
}
TERM = f"(?:{'|'.join(_TERMS.values())})"
TERM_LIST = rf"(?P<terms>{TERM}(?:[、及與和暨]?或?{TERM}){{0,25}})"
INVERSE: dict[Relation, Relation] = {"parent": "child", "child": "parent", "spouse": "spouse", "other": "other"}
_ONE_TERM = re.compile("|".join(f"(?P<{relation}>{pattern})" for relation, pattern in _TERMS.items()))
_CLOSE = "(?:配偶|丈?夫|妻子?|[父母]親?|[長次]?[子女]|兒子|女兒)"
DISTANT_KIN = Rule(
    "kin without a right under art. 194",
    rf"[之的其為係、及與](?:(?<=[之的]){_CLOSE}[之的](?:{_CLOSE}|[兄弟姊姐妹])(?=[，。、；）])"
    r"|(?:岳|繼|曾祖|[伯叔姑舅姨])[父母]{1,2}|公[公婆]|婆婆|繼[子女]{1,2}|曾孫[子女]?|[子兒孫弟]媳婦?|[子孫妹]婿|[姊姐]夫|[兄大]?嫂"
    r"|外?[姪侄甥][子女]?|[堂表大二三小][兄弟姊姐妹哥]{1,2}|叔叔|伯伯|姑姑|舅舅|阿[姨公嬤]|爺爺|奶奶|外[公婆]|前[夫妻](?![所之])"
    r"|同居之?(?:[男女]朋?友|伴侶)|[男女]{1,2}朋友|事實上之?(?:配偶|夫妻)|未婚夫妻)",
    [
        *(
            "之配偶之父。",
            "之長子之妻，",
            "之母之弟，",
            "之夫之母，",
            "之同居男友",
            "之同居伴侶",
            "之事實上配偶",
            "為未婚夫妻",
        ),
        *("之岳母", "之曾祖父", "之伯父", "之公公", "之婆婆", "之繼子", "之曾孫", "之孫媳婦", "之妹婿", "之姊夫"),
        *("之大嫂", "之外甥女", "之堂兄", "之叔叔", "之伯伯", "之姑姑", "之舅舅", "之阿姨", "之爺爺", "之奶奶"),
        *("之外婆", "之前妻", "之女朋友"),
    ],
    ["與前妻所生", "之子之法定代理人"],
)


def with_distant_kin_as_one(text: str) -> str:
    """In-laws, step-kin and partners all become 孫子, at the same offsets, so that no 父 or 妻 is read."""
    return DISTANT_KIN.pattern.sub(lambda term: f"{term[0][0]}孫".ljust(len(term[0]), "子"), text)


def by_position(terms: str, people: int) -> list[Relation]:
    """A relation for each of `people`, or none: `配偶、子女` over four of them is a spouse and three children."""
    written = [(match[0], relation) for match in _ONE_TERM.finditer(terms) for relation in _TERMS if match[relation]]
    relations = [relation for _, relation in written]
    if len(set(relations)) == 1:
        return relations[:1] * people
    if len(written) == people or people == 1:  # one person may mourn two
        return relations[:people]
    counts = [2 if term.startswith(("父母", "雙親")) else 1 for term, _ in written]
    spare = people - sum(counts)
    plurals = [index for kind in ("other", "child") for index, relation in enumerate(relations) if relation == kind]
    if spare < 0 or (spare and not plurals):
        return []
    if spare:
        counts[plurals[-1]] += spare
    return [relation for relation, count in zip(relations, counts, strict=True) for _ in range(count)]


def assign_relations(
    relations: Sequence[Relation], people: Sequence[Party], known: Mapping[Party, Relation], *, in_order: bool
) -> dict[Party, Relation]:
    """Share `原告為被害人之配偶及子女` among the plaintiffs whose relation is not `known`.

    Brothers and sisters have one surname, so a lone other surname is not a child's. Failing that the caption's order
    serves if the text says 分別, or if a spouse is named first, as spouses head captions.
    """
    left = list(relations)
    for person in people:
        if person in known:
            if known[person] not in left:
                return {}
            left.remove(known[person])
    unknown = [person for person in people if person not in known]
    if len(left) != len(unknown):
        return {}
    others = [relation for relation in left if relation != "child"]
    surnames = Counter(person.name[:1] for person in unknown if not is_mask(person.name))
    odd = [person for person in unknown if surnames[person.name[:1]] == 1]
    if len(others) == len(odd) == 1 and len(surnames) == 2 and surnames.total() == len(unknown):
        return {person: others[0] if person in odd else "child" for person in unknown}
    is_ordered = in_order or len(set(left)) == 1 or (others == left[:1] == ["spouse"])
    return dict(zip(unknown, left, strict=True)) if is_ordered else {}
