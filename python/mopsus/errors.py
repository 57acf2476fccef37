"""What goes wrong, with the diagnostic that the command line would print."""


class MopsusError(Exception):
    """`diagnostic` is the whole text. `title`, `file` and `line` are those of the first error in it."""

    def __init__(self, diagnostic: str, title: str = "", file: str | None = None, line: int | None = None) -> None:
        super().__init__(diagnostic, title, file, line)
        self.diagnostic = diagnostic
        self.title = title or diagnostic
        self.file = file
        self.line = line

    def __str__(self) -> str:
        return self.diagnostic

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.title!r})"


class InputError(MopsusError, ValueError):
    """A source, a setting or a name is wrong."""


class LimitError(MopsusError):
    """A run went past one of its limits."""


class MopsusWarning(UserWarning):
    """Something is likely to be wrong, though the work goes on."""
