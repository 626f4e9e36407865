"""Reading replies, requests and secrets out of text."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friday_desktop.agent.replies import PlannerReply, Review
from friday_desktop.redaction import redacted
from friday_desktop.workspace.naming import named_paths
from tests.support.files import make

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["steps", "id", "args", "answer", "verdict"]), inner)
    ),
)


@given(
    st.text(min_size=1),
    st.sampled_from([None, 2]),
    st.sampled_from(["{}", "```json\n{}\n```", "Sure! {{like this}}:\n{}\nDone.", 'Not {{"answer": "x"}} but {}']),
)
def test_any_reasonable_wrapping_is_read(answer, indent, wrapping):
    assert PlannerReply.read(wrapping.format(json.dumps({"answer": answer}, indent=indent))).answer == answer


def test_raw_newlines_nulls_and_numeric_ids_are_read():
    reply = PlannerReply.read('{"steps": [{"id": 1, "tool": null, "python": "a = 1\nb = 2"}], "answer": null}')
    assert (reply.steps[0].id, reply.steps[0].python) == ("1", "a = 1\nb = 2")


def test_an_object_inside_a_broken_reply_is_not_taken_for_it():
    with pytest.raises(ValueError, match="broken"):
        PlannerReply.read('{"steps": [{"id": "a", "args": {"answer": "inner"}}, oops]}')


@given(st.text() | JSON.map(json.dumps), st.sampled_from([PlannerReply, Review]))
def test_any_text_is_read_or_refused_with_a_reason(text, form):
    with suppress(ValueError):
        assert isinstance(form.read(text), form)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("tidy my downloads, please", ["Downloads"]),
        ("open ~/My Notes/to do (2).txt.", ["My Notes/to do (2).txt"]),
        ('compare "a.txt" with $HOME/.bashrc!', ["a.txt", ".bashrc"]),
        ("把~/Downloads里的文件移到报告里", ["Downloads", "报告"]),
        ("save it as ~/new/out.csv", ["new/out.csv"]),
        ("either/or ... see http://example.com/x / nothing . here", []),
    ],
)
def test_the_paths_that_a_request_names(home, text, found):
    make(home, dict.fromkeys(["Downloads/x", "My Notes/to do (2).txt", "a.txt", ".bashrc", "报告/x"], ""))
    assert named_paths(text, str(home)) == [str(home / name) for name in found]


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_request_names_only_absolute_paths(text):
    assert all(path.startswith("/") for path in named_paths(text, "/usr"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("key sk-ant-api03-" + "a1B2" * 9 + " end", "key [redacted-secret] end"),
        ("AKIA" + "ABCD1234" * 2, "[redacted-secret]"),
        ("postgres://me:pa55word@db/x", "postgres://me:[redacted-secret]@db/x"),
        ('"api_key": "0123456789abcdef",', '"api_key": "[redacted-secret]",'),
        ("-----BEGIN RSA PRIVATE KEY-----\nabc\n\ndef\n-----END RSA PRIVATE KEY----- x", "[redacted-secret] x"),
        ("md5 f32a3a97638afeb2ee2a15cfe335ab72 task-2026-quarterly-planning-notes.txt", None),
        ("token = tokens_by_id2[0]; password = read_secret1(path)", None),
    ],
)
def test_key_like_strings_are_redacted_and_others_are_not(text, expected):
    assert redacted(text) == (expected or text)
