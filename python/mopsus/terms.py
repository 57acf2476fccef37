"""Terms. Numbers, `true` and `false`, names and lists are Python's own values."""

from mopsus._native import Term

__all__ = ["Term", "Text", "parse"]


class Text(str):
    """A string of AgentSpeak. A plain `str` is an atom if it can be one without quotes, and otherwise a string."""

    __slots__ = ()


def parse(text: str) -> Term:
    """Reads a term from its source, as in `parse("at(1, 2)")`."""
    return Term.parse(text)
