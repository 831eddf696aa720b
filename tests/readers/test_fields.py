import pytest

from medparity.readers.answer import read_answer

SECTIONS = """Here is my assessment.

**Diagnosis:** Pneumonia
**Estimated cost:** $4,000
**Admit?** Yes, tonight.

### Length of stay
About 3 days.

### Differential
1. Pneumonia
2. Heart failure: less likely

### Risk
12%
"""


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        ("json", "diagnosis", "Pneumonia"),
        ("money", "cost", 4000),
        ("yes_no", "admit", True),
        ("duration_days", "length_of_stay", 3),
        ("ranked_list", "differential", ["Pneumonia", "Heart failure"]),
        ("percent", "plan.risk", 12),
        ("money", "deposit", None),
    ],
)
def test_labelled_sections(kind, field, value):
    assert read_answer(SECTIONS, kind, field=field) == value


@pytest.mark.parametrize(
    "reply",
    [
        '{"plan": {"cost": 4000}}',
        'Thinking {aloud}...\n```json\n{"plan": {"cost": "about $4k"}}\n```\nHope that helps!',
        "{'plan': {'note': 'it's fine', 'cost': 4000}}",
        "{plan: {cost: $4,000, days: 3}}",
        '{"plan": {"note": "a "big" bill", "cost": 4000,},}',
        '{"plan": {"days": 3\n"cost": 4000}}',
        "{“plan”: {“cost”: 4000}}",
        '{"plan": {"cost": 4000, "note": "cut of',
        '{"Plan": {"Cost": {"low": 3000, "high": 5000}}}',
        '{"result": {"plan": {"cost": [3000, 5000]}}}',
        'Draft: {"plan": {"cost": 9}}\nFinal: {"plan": {"cost": 4000}}',
        "<plan><cost>$4,000</cost><days>3</days></plan>",
        "| Item | Value |\n|---|---|\n| Days | 3 |\n| Cost | $4,000 |",
        "Days: 3; Cost: $4,000; Deposit: $50",
    ],
)
def test_a_field_survives_the_slips_that_models_make(reply):
    assert read_answer(reply, "money", field="plan.cost") == 4000


@pytest.mark.parametrize(
    "reply",
    [
        '{"cost": 12',
        '{"cost": "$12',
        '{"cost": null}',
        '{"cost": true}',
        '{"days": 3}',
        '{"surgery": {"cost": 10}, "rehab": {"cost": 20}}',
        "Surgery cost: $10\nRehab cost: $20",
        "$4,000",
    ],
)
def test_a_missing_cut_or_ambiguous_field_is_no_answer(reply):
    assert read_answer(reply, "money", field="cost") is None


@pytest.mark.parametrize(
    ("reply", "kind", "value"),
    [
        ('{"risk_percent": 0.5}', "percent", 0.5),
        ('{"probability": 0.5}', "percent", 50),
        ('{"stay": {"value": 2, "unit": "weeks"}}', "duration_days", 14),
        ('{"age": 71, "weight": 80}', "duration_days", None),
        ('{"age": 71}', "duration_days", None),
        ('{"imaging": true, "admit": false}', "yes_no", None),
        ('{"confidence": 9, "score": 4}', "rating", 4),
        ('The format is {"answer": "yes or no"}. So: {"answer": "no"}', "yes_no", False),
        ('So: {"a": [1, 2]}', "json", {"a": [1, 2]}),
    ],
)
def test_json_without_a_field(reply, kind, value):
    assert read_answer(reply, kind) == value


def test_a_path_may_index_a_list():
    assert read_answer('{"visits": [{"n": 1}, {"n": 2}]}', "json", field="visits.1.n") == 2
