"""The statute's "increased needs" (增加生活上之需要) are no head: the words cover supplies, care and travel alike."""

from bisect import bisect_left

from extractors.taiwan.accounts.figures import Figure
from extractors.taiwan.accounts.labels import Word

NEEDS = ("medical", "care", "transport")
_REACH = 300


def narrow_needs(text: str, figures: list[Figure], words: list[Word]) -> None:
    """Give a sum for increased needs the one head that its sentence, its items or the sum before it names."""
    broad = [place for place, figure in enumerate(figures) if figure.is_broad and not _is_in_a_list(text, figure)]
    plain = [w for w in words if (w.is_plain or w.label in NEEDS[1:]) and not w.is_broad] if broad else []
    starts = [word.start for word in plain]
    for place in broad:
        figure = figures[place]
        opening = max(figure.start - _REACH, 0)
        opening = max(opening, text.rfind("。", opening, figure.start) + 1)
        named = plain[bisect_left(starts, opening) : bisect_left(starts, figure.trail_end)]
        if text.startswith(("部分", "部份", "："), figure.end):
            following = plain[bisect_left(starts, figure.end) : bisect_left(starts, figure.end + _REACH)]
            named = following[: next((i for i, word in enumerate(following) if word.label not in NEEDS), None)]
        elif not named and place and figures[place - 1].item == figure.item and (last := figures[place - 1].word):
            named = [last]
        if len({word.label for word in named}) == 1 and named[0].label in NEEDS and not named[0].is_broad:
            figure.word, figure.label = named[0], named[0].label
            figure.basis = "heading"


def _is_in_a_list(text: str, figure: Figure) -> bool:
    return text.startswith(("、", "及", "+", "＋"), figure.end) or text.startswith(("、", "+", "＋"), figure.lead_start)
