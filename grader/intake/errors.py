"""The one failure of intake."""


class Unreadable(Exception):
    """The work cannot be turned into sources. The message is for whoever handed it in."""
