"""Keep what users typed as mere text, wherever it is shown, and word numbers one way."""

from grader.sandbox.replies import printable

# Spreadsheets in East Asian locales take the full-width forms as well.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def one_line(text: str) -> str:
    """Without terminal escapes, or line breaks that could pass for a row of our own."""
    return " ".join(printable(text).replace("\t", " ").splitlines())


def spreadsheet_cell(text: str) -> str:
    """Text that no spreadsheet runs as a formula. Write numbers as they are, not through this."""
    text = one_line(text)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def points(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    whole = round(100 * share)
    return f"{min(max(whole, 1), 99) if 0 < share < 1 else whole}%"
