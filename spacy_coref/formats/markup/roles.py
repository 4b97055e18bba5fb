"""The part that each character of a source plays."""

from enum import IntEnum


class Role(IntEnum):
    """Where markup of several roles is side by side, the highest counts. Code stands apart."""

    PROSE = 0
    INLINE = 1  # leaves no trace in the prose
    LINE = 2  # ends a line
    BLOCK = 3  # ends a paragraph
    CODE = 4  # has a word's place in a sentence


class Roles(bytearray):
    """A `Role` for each character."""

    def mark(self, start: int, end: int, role: Role) -> None:
        self[start:end] = bytes([role]) * (end - start)
