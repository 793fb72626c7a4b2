"""The package's exceptions. Their words are the engine's."""


class Error(Exception):
    """The base of them all. An option out of range is a plain `ValueError` instead."""


class PositionError(Error, ValueError):
    """A FEN or a packed row is not a position."""


class MoveError(Error, ValueError):
    """A move or an action is malformed, illegal or ambiguous."""


class GameOverError(Error, ValueError):
    """The game has ended, so there is no move to make or to find."""


class PdnError(Error, ValueError):
    """A game cannot be read, or a tag or a note cannot be written."""


class ProofError(Error, ValueError):
    """A proof cannot be read, does not hold, or needs a database that is lacking."""


class DatabaseError(Error):
    """A file of the endgame databases is missing, damaged, foreign or of a later release."""


class WeightsError(Error, ValueError):
    """Weights are damaged, foreign or of a later release."""


class BookError(Error, ValueError):
    """An opening book is damaged, foreign or of a later release."""


class StoppedError(Error):
    """The work's `Control` was stopped before there was a result."""


class PdnWarning(UserWarning):
    """The reader guessed or skipped something, or found a contradiction."""
