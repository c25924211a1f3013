"""Words in English, in Taiwan's traditional Chinese and in the mainland's simplified Chinese."""

from typing import Literal, NamedTuple, Self, TypeVar, get_args

T = TypeVar("T")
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

    def message(self, **fields: object) -> "Message":
        return Message(*self, **fields)


class Message(str):
    """A note or an error's cause. It is its English, which programs read and runs store, and carries its Chinese.

    It takes the phrases of `Words` with their fields, which may be messages themselves.
    """

    words: Words

    def __new__(cls, english: str, chinese: str = "", simplified: str | None = None, /, **fields: object) -> Self:
        phrases = Words(english, chinese or english, simplified)
        filled = [
            phrases(language, **{name: translated(value, language) for name, value in fields.items()})
            for language in get_args(Language)
        ]
        message = super().__new__(cls, filled[0])
        message.words = Words(*filled)
        return message

    def __str__(self) -> str:
        return self  # so that `str(error)` keeps the Chinese


def translated(text: T, language: Language) -> T | str:
    """Anything but a `Message` stays as it is."""
    return text.words(language) if isinstance(text, Message) else text


def language_of(choice: Choice | None, *, mainland: bool) -> Language:
    """For one jurisdiction's case. With no choice it is Chinese, as the documents are."""
    if choice == "en":
        return "en"
    return "zh-Hans" if mainland else "zh-Hant"
