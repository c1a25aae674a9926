"""The errors that symvc raises for bad input."""


class SymvcError(Exception):
    """Bad input. The message names the place and the cause, and is fit to show to an author."""


class UnsupportedError(SymvcError):
    """A formula that was read, but to which symvc gives no meaning."""


class LimitError(SymvcError):
    """Input past a stated limit of size or nesting."""
