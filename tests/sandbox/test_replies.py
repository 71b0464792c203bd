"""The decoder must end in a value or BadReply, whatever it is sent."""

from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.sandbox.child.plain import encode
from grader.sandbox.replies import BadReply, decode_fault, decode_notes, decode_value

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(scalars, lambda x: st.lists(x) | st.dictionaries(scalars, x), max_leaves=12)
TOKENS = [*'[]{},:"\\1', '"dict"', '"tuple"', '"opaque"', '"syntax"', '"\\ud800"', "NaN", "null"]


@seeded
@given(values)
def test_plain_data_survives_the_trip(value):
    assert decode_value(encode(value)) == value


@seeded
@given(st.binary() | st.lists(st.sampled_from(TOKENS)).map(lambda each: "".join(each).encode()))
def test_any_bytes_give_a_value_or_a_refusal(body):
    for decode in (decode_value, decode_fault, decode_notes):
        with suppress(BadReply):
            assert repr(decode(body)).encode()


@pytest.mark.parametrize(
    "body",
    [b"[" * 10**6, b"9" * 5000, b'{"dict":[[],1]}', b'{"dict":[1]}', b'{"other":1}', b"\xff"],
    ids=["deep", "long number", "list as key", "key alone", "unknown tag", "not text"],
)
def test_refusals(body):
    with pytest.raises(BadReply):
        decode_value(body)


def test_brackets_in_strings_are_not_depth():
    assert decode_value(encode(['\\"[' * 500])) == ['\\"[' * 500]


def test_a_forged_fault_can_be_stored_and_shown():
    fault = decode_fault(b'["exception","\\ud800\\u001b%s","E",[["a","b"]]]' % (b"x" * 9999))
    assert len(msgspec.json.encode(fault)) < 1000
    assert fault.message.startswith("\ufffd\ufffdx")
