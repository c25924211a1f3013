"""Words in English, in Taiwan's traditional Chinese and in the mainland's simplified Chinese."""

from typing import Literal, NamedTuple

Choice = Literal["en", "zh"]
"""What `--lang` and the setting `lang` take."""
Language = Literal["en", "zh-Hant", "zh-Hans"]
"""As HTML's `lang` attribute takes it."""


class Words(NamedTuple):
    """One phrase, such as `Words("{n} cases", "{n} 件")`. Only a phrase of both jurisdictions needs `simplified`."""

    english: str
    chinese: str
    simplified: str | None = None

    def __call__(self, language: Language, /, **fields: object) -> str:
        if language == "en":
            phrase = self.english
        else:
            phrase = self.simplified if language == "zh-Hans" and self.simplified else self.chinese
        return phrase.format(**fields) if fields else phrase


def language_of(choice: Choice | None, *, mainland: bool) -> Language:
    """For one jurisdiction's case. With no choice it is Chinese, as the documents are."""
    if choice == "en":
        return "en"
    return "zh-Hans" if mainland else "zh-Hant"
