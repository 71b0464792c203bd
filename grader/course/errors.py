"""Why a request was turned down. Each message is written for the person who made it."""


class Refused(Exception):
    """Nothing was changed."""


class TooFast(Refused):
    """The same request will work a little later."""


class NotFound(LookupError):
    """There is no such record, or none that this person may know of."""
