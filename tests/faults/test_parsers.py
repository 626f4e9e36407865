"""Whatever a model or a file holds, a parser gives something sound or a reason."""

import json
from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from friday_desktop.agent.replies import PlannerReply, Review
from friday_desktop.errors import UsageError
from friday_desktop.plan import Plan, Step
from friday_desktop.tools.drafts import Draft
from friday_desktop.tools.skills import MAX_NAME, Manifest

IDS = st.sampled_from("abcd")
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | IDS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(IDS | st.just("$from"), inner, max_size=2),
    max_leaves=5,
)


def objects_like(form, **usual):
    fields = {name: usual.get(name, st.nothing()) | ANYTHING for name in form.model_fields}
    return st.fixed_dictionaries({}, optional=fields)


def mixtures(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=12).map("".join)


LINKS = st.fixed_dictionaries(
    {"id": IDS, "shell": st.just("true")},
    optional={"needs": st.lists(IDS, max_size=1), "args": IDS.map(lambda key: {"x": [{"$from": key}]})},
)
STEPS = st.lists(LINKS, max_size=4, unique_by=lambda step: step["id"]) | st.lists(objects_like(Step), max_size=2)


@given(STEPS)
def test_a_plan_that_is_taken_can_be_run_in_order_and_saved(steps):
    try:
        plan = Plan.model_validate({"steps": steps})
    except ValueError:
        return
    results = {}
    for step in sorted(plan.steps, key=lambda step: len(plan.ancestors(step.id))):
        assert step.waits_for <= results.keys() and step.id not in results
        results[step.id] = step.arguments(results)
    assert [step.id for step in Plan.model_validate_json(plan.model_dump_json()).steps] == [s.id for s in plan.steps]


@given(objects_like(PlannerReply, steps=STEPS) | objects_like(Review, verdict=st.just("done")))
def test_a_reply_with_any_values_is_read_or_refused(fields):
    for form in (PlannerReply, Review):
        with suppress(ValueError):
            assert isinstance(form.read(json.dumps(fields)), form)


@given(st.lists(LINKS, min_size=1, max_size=3), st.text(max_size=20), st.floats(0, 1, exclude_max=True))
@example([{"id": "a", "args": {"answer": "inner"}}], "", 0.9)
def test_a_reply_that_is_cut_short_is_never_taken_for_a_whole_one(steps, answer, share):
    text = json.dumps({"steps": steps, "answer": answer})
    with suppress(ValueError):
        raise AssertionError(PlannerReply.read(text[: int(share * len(text))]))


@given(
    st.sampled_from(["", "name: a-b\n", "name: a\ndescription: "]),
    mixtures(
        "name: ", "description: ", "metadata:", "\n", "  ", "- ", "[", "]", "{", "&a ", "*a", "!!", "? ", '"', "\\U"
    ),
)
@example("name: a\ndescription: ", '"\\UFFFFFFFF"')
def test_any_skill_header_is_read_or_refused_with_a_reason(start, rest):
    with suppress(UsageError):
        manifest = Manifest.parse(f"---\n{start}{rest}\n---\nDo it.")
        assert 0 < len(manifest.name) <= MAX_NAME and manifest.description
        assert Manifest.parse(manifest.text).name == manifest.name


@given(
    mixtures("n", ": int", "=", "1", "*", "/", ", ", "(", ")", "'a'", "\0", "[", "]"), mixtures('"""Do."""', "\n", " ")
)
def test_any_tool_file_is_read_or_refused_with_a_reason(parameters, body):
    with suppress(UsageError):
        assert Draft.of_code(f"def tool({parameters}):\n    {body}\n    return 1\n").function.name == "tool"
