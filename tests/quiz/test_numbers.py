import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.quiz.numbers import NotANumber, read_number, written


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *[(each, 0.444) for each in ["0.444", ".444", "0,444", ",444", "4.44e-1", "4,44E−1"]],
        *[(each, 0.444) for each in ["44.4%", "44,4 %", " = 0.444 ", "≈0.444", "+0.444"]],
        ("\uff10\uff0e\uff14\uff14\uff14", 0.444),  # full width
        *[(each, 4 / 9) for each in ["4/9", "4 / 9", "4\u20449", "0.4/0,9"]],
        *[(each, -0.5) for each in ["-0.5", "−0.5", "– 0,5", "−1/2", "1/-2"]],
        *[(each, 1234.5) for each in ["1,234.5", "1.234,5", "1\u202f234,5", "1234,5"]],
        ("1,234,567", 1234567),
        ("1.234", 1.234),
        ("1,2345", 1.2345),
        ("5.", 5),
    ],
)
def test_a_number_is_read_however_it_is_typed(typed, value):
    assert read_number(typed) == pytest.approx(value)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,234", "could mean 1.234 or 1234"),
        ("-12,345", "could mean 12.345 or 12345"),
        ("1/0", "0 below the line"),
        *[(each, "too large") for each in ["1e999", "1e300/1e-300", "1e" + "9" * 150]],
        *[(each, "more than one") for each in ["1 1/2", "0.4 0.5", "1.2.3", "1, 2", "1,23,4"]],
        *[(each, "cannot be read") for each in ["nan", "inf", "-", ".", "%", "1_000", "0x10"]],
        *[(each, "cannot be read") for each in ["2²", "1½", "1/2/3", "1-0.5", "0.9 bits", "--1"]],
    ],
)
def test_what_is_not_one_clear_number_gets_a_message(typed, message):
    with pytest.raises(NotANumber, match=message):
        read_number(typed)


@settings(derandomize=True, database=None, max_examples=300)
@given(st.text("0123456789.,/ eE+-−%\u0663²", max_size=12) | st.text(max_size=12))
def test_any_text_is_a_finite_number_or_is_refused(typed):
    try:
        value = read_number(typed)
    except NotANumber as error:
        assert str(error).endswith(".")
    else:
        assert math.isfinite(value)


@settings(derandomize=True, database=None)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_float_is_read_back_exactly(value):
    assert read_number(repr(value)) == value


def test_numbers_are_rounded_as_on_paper():
    assert [written(each, 2) for each in (0.125, 2.675, -0.001, 100, -1.5)] == [
        *("0.13", "2.68", "0", "100", "−1.5")
    ]
