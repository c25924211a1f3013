"""One of a home's settings, for a command that is otherwise over in a second."""

from typing import Any, Literal

from flows.home import Home, HomeLike


def setting(home: HomeLike, name: Literal["lang", "headers"]) -> Any:
    """None where the home has no file of settings: importing their parser takes a tenth of a second."""
    if not (at := Home.at(home)).settings.exists():
        return None
    from flows.settings import load_settings

    return getattr(load_settings(at), name)
