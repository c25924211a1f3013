"""Which alternatives (`a|b`) of the rules' patterns no example exercises.

An alternative is exercised if, without it, some example or counterexample matches differently. To spare the writer:

- A fragment (a module-level string, or another rule's source) needs its examples once, in any rule that embeds it.
- A plain word is its own example, or borrows the examples of the plain words beside it, with itself put in their place.
"""

import hashlib
import re
from collections import defaultdict
from typing import NamedTuple

from extractors.text.dates import YEAR
from extractors.text.masking import EMAIL
from extractors.text.numerals import NUMBER

EVERYONES = (NUMBER, YEAR, EMAIL)
"""Never exempt, and editing one does not count as editing the many rules that embed it."""

# The standard library's parser merges alternatives and forgets where they stood, so it could not name one.
_TOKEN = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]"
    r"|(?P<open>\((?:\?(?:P<\w+>|\(\w+\)|<?[=!]|>|[a-zA-Z-]*:))?)|(?P<bar>\|)|(?P<close>\))",
    re.DOTALL,
)


class Alternative(NamedTuple):
    start: int
    text: str
    siblings: list[str]


def alternatives(source):
    groups = [[[0, None]]]
    for token in _TOKEN.finditer(source + ")"):
        if token["open"]:
            groups.append([[token.end(), None]])
        elif token["bar"]:
            groups[-1][-1][1] = token.start()
            groups[-1].append([token.end(), None])
        elif token["close"]:
            spans = groups.pop()
            spans[-1][1] = token.start()
            texts = [source[start:end] for start, end in spans]
            if len(spans) > 1:
                yield from (Alternative(start, source[start:end], texts) for start, end in spans)


def fingerprint(source):
    for fragment in EVERYONES:
        source = source.replace(fragment, "\0")
    return hashlib.sha256(source.encode()).hexdigest()[:8]


def unexercised(rules, fragments=(), exempt=()):
    """(rule, alternative) for each that lacks an example, but for those in a rule whose fingerprint is exempt."""
    fragments = sorted({*fragments, *(rule.source for rule in rules)}, key=lambda text: (len(text), text))
    uses = defaultdict(list)
    for rule in sorted(rules, key=lambda rule: len(rule.source)):
        embedded = [(start, text) for text in fragments if "|" in text for start in _offsets(text, rule.source)]
        for each in alternatives(rule.source):
            end = each.start + len(each.text)
            start, text = next((at, text) for at, text in embedded if at <= each.start and end <= at + len(text))
            uses[text, each.start - start].append((rule, each))
    return [
        places[0]
        for (text, _), places in uses.items()
        if text in EVERYONES or not any(fingerprint(rule.source) in exempt for rule, _ in places)
        if not any(_is_exercised(*place) for place in places)
    ]


def _offsets(part, text):
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start


def _is_exercised(rule, alternative):
    without = re.compile(f"{rule.source[: alternative.start]}(?!){rule.source[alternative.start :]}")
    texts = [*rule.examples, *rule.counterexamples]
    if alternative.text.isalnum():
        words = [word for word in alternative.siblings if word.isalnum()]
        texts += [alternative.text] + [
            text.replace(word, alternative.text) for text in texts for word in words if word in text
        ]
    return any(_spans(without, text) != _spans(rule.pattern, text) for text in texts)


def _spans(pattern, text):
    return [match.regs for match in pattern.finditer(text)]
