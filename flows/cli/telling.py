"""Messages on standard error, in Chinese where `--lang` or the home's setting asks for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer

from extractors.language import Choice, language_of, translated
from flows.desk.words.messages import first_of
from flows.output import for_terminal
from warehouse.schema.records import InputError


def tell(messages: Sequence[str], lang: Choice | None, *, mainland: bool = False, most: int = 20) -> None:
    for message in first_of(messages, most):
        typer.echo(for_terminal(translated(message, language_of(lang or "en", mainland=mainland))), err=True)


@contextmanager
def errors_in(lang: Choice | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        cause = translated(str(error), language_of(lang or "en", mainland=False))
        error.args = ("\n".join(map(for_terminal, cause.split("\n"))),)
        raise
