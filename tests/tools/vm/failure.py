"""The exception that a failed check raises."""


class Failure(Exception):
    """The guest did not do what it should."""


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)
