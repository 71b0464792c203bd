"""Stand in for a value that could not be made, and raise the reason once it is really used."""

from typing import Any, NoReturn

_OPERATORS = {
    *("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "divmod", "pow", "and", "or"),
    *("xor", "lshift", "rshift"),
}
_USES = {
    *("call", "bool", "len", "iter", "next", "contains", "getitem", "setitem", "delitem"),
    *("setattr", "enter", "exit", "hash", "index", "int", "float", "complex", "round", "neg"),
    *("pos", "abs", "invert", "eq", "ne", "lt", "le", "gt", "ge", "str", "repr", "format"),
    "mro_entries",
}


class Unavailable:
    def __init__(self, error: BaseException, is_library: bool = False) -> None:
        vars(self).update(_error=error, _trace=error.__traceback__, _is_library=is_library)

    @property  # type: ignore[misc]
    def __class__(self) -> NoReturn:  # type: ignore[override]
        fail(self)

    def __getattr__(self, name: str) -> Any:
        state = vars(self)
        if not state["_is_library"] or name.startswith("__array"):
            fail(self)
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __instancecheck__(self, _: object) -> bool:
        """No value is a pandas.Series where there is no pandas."""
        return False if vars(self)["_is_library"] else fail(self)


def fail(value: Unavailable, *_: object, **__: object) -> NoReturn:
    raise vars(value)["_error"].with_traceback(vars(value)["_trace"])


for _use in (*_USES, *_OPERATORS, *(f"r{operator}" for operator in _OPERATORS)):
    setattr(Unavailable, f"__{_use}__", fail)
