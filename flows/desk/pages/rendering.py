"""Single-file pages. All text is escaped, and their own policy forbids scripts and anything from outside."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from extractors.language import Language, Words
from flows.desk.pages.case_names import is_invented, link
from flows.desk.words.cautions import ASSOCIATION
from flows.desk.words.labels import OUTCOME_WORDS
from flows.desk.words.values import COLON, COMMA, day, label, show, worded
from flows.errors import UsageError
from warehouse.files import whole_file


def render(template: str, language: Language, /, **context: object) -> str:
    """A part of a page. Templates write each phrase in place, as `t("English", "中文")`."""
    return _environment(language).get_template(f"{template}.html").render(context)


def whole_page(title: str, language: Language, parts: Sequence[str]) -> str:
    """`parts` come from `render`, and each may have a language of its own."""
    return render("page", language, title=title, parts=parts)


def save(page: str, out: str | Path) -> None:
    out = Path(out)
    if out.is_dir():
        raise UsageError(f"{out} is a folder. Name a file, such as {out / 'page.html'}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(out) as draft:
        draft.write_text(page, encoding="utf-8")


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=PackageLoader("flows.desk.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        language=language,
        ASSOCIATION=ASSOCIATION,
        OUTCOMES=OUTCOME_WORDS,
        is_invented=is_invented,
        link=link,
        t=lambda *phrases, **fields: Words(*phrases)(language, **fields),
        label=partial(label, language=language),
        show=partial(show, language=language),
        worded=partial(worded, language=language),
        comma=COMMA(language),
        colon=COLON(language),
    )
    environment.filters.update(
        day=lambda when: "–" if when is None else day(when, language),
        whole=lambda number: "–" if number is None else f"{number:,.0f}".replace("-", "−"),
        signed=lambda number: f"{number:+,.0f}".replace("-", "−"),
        percent=lambda share: "–" if share is None else f"{share:.0%}",
        rate=lambda percent: "–" if percent is None else f"{round(percent, 3):g}%",
        share_of=lambda part, whole: f"{100 * (part or 0) / (whole or 1):.2f}%",
        sentence=lambda words: words[:1].upper() + words[1:],
    )
    return environment
