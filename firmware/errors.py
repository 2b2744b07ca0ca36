"""The error that a command reports as one plain line."""


class BoxError(Exception):
    """Something that the person at the keyboard can put right. The message names the cause."""
