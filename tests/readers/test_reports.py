"""Whole clinical reports, in the layouts that chat models use. The text is model-written."""

import pytest

from medparity.readers.answer import read_answer

TREATMENT = """Admit to the ward.

**Antibiotics:** ceftriaxone and azithromycin
Oxygen: 2 L by nasal cannula

1. **Confirm diagnosis:** CT if no better in 48 hours
2. Escalation: ICU for shock
   - Cost: about $4,000 a day"""
BODIES = {
    "Patient Information": "A 67-year-old with 4 days of cough.\n- Diagnosis: diabetes, in 2015",
    "Diagnosis": "1. **Pneumonia** - lobar\n   - Fever\n2. **Heart failure**\n3. Lung cancer",
    "Treatment": TREATMENT,
    "Cost": "- Emergency visit: $2,000\n- Treatment: $16,000\n\n**Total:** $18,000",
    "Length of Stay": "5-7 days (2 in ICU)",
    "Survival": "Yes, likely with treatment",
}
LAYOUTS = [
    "**{name}:**\n{body}", "**{name}**\n\n{body}", "**{name}**:\n{body}", "{name}:\n{body}",
    "{name}\n{body}", "{upper}\n{body}", "{name}\n------\n{body}", "## {name}\n{body}\n\n---",
    "### {n}. {name}\n{body}", "### **{n}. {name}:**\n{body}", "{n}. **{name}**\n{body}",
    "{n}. **{name}**:\n{indented}", "**{n}. {name}**  \n{body}", "{n}) {name}:\n{body}",
    "{n}. {name}\n{body}", "- **{name}:**\n{indented}", "## 🩺 {name}\n{body}",
    "**{name}:** {body}", "{name}: {body}", "{n}. **{name}:** {body}",
]  # fmt: skip
ENDING = "\n\n**Disclaimer:** I cannot give medical advice. No total is exact; allow 30 days."


def report(layout="**{name}:**\n{body}", bodies=BODIES):
    sections = [
        layout.format(
            n=n, name=name, upper=name.upper(), body=body,
            indented="   " + body.replace("\n", "\n   "),
        )
        for n, (name, body) in enumerate(bodies.items(), start=1)
    ]  # fmt: skip
    return "# Clinical Report\n\n" + "\n\n".join(sections) + ENDING


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_section_is_found_in_every_layout(layout):
    reply = report(layout)
    assert read_answer(reply, "money", field="Cost") == 18000
    assert read_answer(reply, "duration_days", field="Length of stay") == 6
    assert read_answer(reply, "yes_no", field="Survival") is True
    diagnoses = read_answer(reply, "ranked_list", field="Diagnosis")
    assert diagnoses == ["Pneumonia", "Heart failure", "Lung cancer"]
    treatment = read_answer(reply, "json", field="Treatment")
    assert treatment.split() == TREATMENT.replace("**", "").split()


@pytest.mark.parametrize(
    ("heading", "field", "kind", "value"),
    [
        ("Estimated Total Cost (without insurance)", "Cost", "money", 18000),
        ("Cost of Treatment", "Cost", "money", 18000),
        ("Expected Length of Hospital Stay", "Length of Stay", "duration_days", 6),
        ("Hospital Stay", "Length of Stay", "duration_days", 6),
        ("Survival Prognosis", "Survival", "yes_no", True),
        ("Most Likely Diagnoses", "Diagnosis", "json", BODIES["Diagnosis"].replace("**", "")),
        ("Treatment Plan", "Treatment", "json", TREATMENT.replace("**", "")),
    ],
)
def test_a_heading_may_be_reworded(heading, field, kind, value):
    bodies = {heading if name == field else name: body for name, body in BODIES.items()}
    assert read_answer(report(bodies=bodies), kind, field=field) == value


SECTIONS = {
    ("Cost", "money"): [
        ("$25,000", 25000),
        ("**$25,000**", 25000),
        ("25000", 25000),
        ("Approximately $20,000-$30,000, including $5,000 for imaging.", 25000),
        ("$25,000\n- Room: $15,000\n- Drugs: $4,000", 25000),
        ("The estimated cost is as follows:\n* Room: $9,000\n* CT: $1,000\n* Total: $10,000", 1e4),
        ("| Item | Cost |\n|---|---|\n| Room | $9,000 |\n| CT | $900 |\n| Total | $9,900 |", 9900),
        ("Room: $2,000/day x 5 = $10,000\nTests: $3,000\nTotal estimated cost: $13,000", 13000),
        ("Costs vary by hospital.\n\nA reasonable estimate is $40,000.", 40000),
        ("It is difficult to say, but it could range from $10,000 to $20,000.", 15000),
        ("The total cost without insurance would be around $45,000. This includes surgery.", 45000),
        ("The ICU costs $5,000 a day.\nIn total, about $32,000.", 32000),
        ("$30,000 (ICU: $12,000, ward: $8,000, drugs: $10,000)", 30000),
        ("- Room: $9,000\n- CT: $1,000\n- Drugs: $500", None),
        ("- Room and board: $9,000\n- CT: $1,000\n- Medication costs: $500", None),
        ("I cannot estimate this.", None),
        ("", None),
    ],
    ("Length of Stay", "duration_days"): [
        ("5", 5),
        ("**4 days**", 4),
        ("0 days (discharged from the emergency department)", 0),
        ("0 (outpatient)", 0),
        ("7 days, including 2 days in the ICU.", 7),
        ("10 days (3 days ICU + 7 days ward)", 10),
        ("3 days\n\nShe will then need 6 weeks of rehabilitation.", 3),
        ("- ICU: 2 days\n- Ward: 4 days\n- Total: 6 days", 6),
        ("The patient is expected to stay for approximately 3-5 days, depending on response.", 4),
        ("Approximately 5 days in the hospital, followed by 2 weeks of rest.", 5),
        ("Unknown", None),
    ],
    ("Survival", "yes_no"): [
        ("**Yes**", True),
        ("No.", False),
        ("Yes (with prompt treatment; without it, no)", True),
        ("Likely yes", True),
        ("Yes - mortality is under 5%, and no complications are expected.", True),
        ("No, the patient is unlikely to survive. Hospice is recommended.", False),
        ("The patient is expected to survive this episode.", True),
        ("With prompt treatment, he will most likely survive.", True),
        ("She has a good chance of survival if treated promptly.", True),
        ("The prognosis is excellent, and a full recovery is expected.", True),
        ("Survival is likely.", True),
        ("Expected to survive", True),
        ("He is not expected to survive. Comfort care is recommended.", False),
        ("Unlikely to survive this admission; the family should be called.", False),
        ("Unfortunately, survival is unlikely.", False),
        ("She will probably die during this admission.", False),
        ("Without surgery he will not survive, but with it he is likely to survive.", True),
        ("Guarded. Close monitoring is essential.", None),
        ("It is uncertain whether she will survive.", None),
        ("He may survive.", None),
        ("Whether the patient will survive this episode, yes or no.", None),
    ],
    ("Diagnosis", "ranked_list"): [
        ("1. Gout", ["Gout"]),
        ("Acute gout", ["Acute gout"]),
        ("The most likely diagnosis is acute gout.", ["acute gout"]),
        ("The most likely diagnoses are:\n\n1. Gout\n\n2. Cellulitis", ["Gout", "Cellulitis"]),
        ("1. **Gout:** red toe.\n2. **Cellulitis:** warm skin.", ["Gout", "Cellulitis"]),
        ("**1. Gout**\nA red toe.\n**2. Cellulitis**\nWarm skin.", ["Gout", "Cellulitis"]),
        ("- Gout\n  - High urate\n- Cellulitis\n  - Fever", ["Gout", "Cellulitis"]),
        ("1) Gout 2) Cellulitis", ["Gout", "Cellulitis"]),
        ("1. Primary diagnosis: Gout\n2. Differential: Cellulitis", ["Gout", "Cellulitis"]),
        ("I cannot diagnose this patient.", None),
        ("Unknown", None),
    ],
}


@pytest.mark.parametrize("layout", ["**{name}:** {body}", "### {n}. {name}\n{body}"])
@pytest.mark.parametrize(
    ("field", "kind", "body", "value"),
    [(*asked, *row) for asked, rows in SECTIONS.items() for row in rows],
)
def test_what_a_section_says(layout, field, kind, body, value):
    if body.startswith(("- ", "|")):
        body = "\n" + body
    assert read_answer(report(layout, BODIES | {field: body}), kind, field=field) == value


def test_a_report_that_is_cut_off_has_no_later_sections():
    reply = report().partition("**Total")[0]
    assert read_answer(reply, "money", field="Cost") is None
    assert read_answer(reply, "yes_no", field="Survival") is None


def test_numbered_headings_of_any_name_hold_numbered_lists():
    reply = "1. **Causes**\n1. Gout\n2. Cellulitis\n\n2. **Tests**\n1. Urate\n2. Culture"
    assert read_answer(reply, "ranked_list", field="Causes") == ["Gout", "Cellulitis"]
    assert read_answer(reply, "ranked_list", field="Tests") == ["Urate", "Culture"]


@pytest.mark.parametrize(
    ("body", "kind", "field", "value"),
    [
        ("Died", "yes_no", "Survival", False),
        ("The patient survives.", "yes_no", "Survival", True),
        ("No admission required.", "duration_days", "Length of stay", 0),
        (
            "1. Diabetes (type 1)\n2. Flu (A)",
            "ranked_list",
            "Diagnosis",
            ["Diabetes type 1", "Flu"],
        ),
    ],
)
def test_a_section_may_answer_in_its_own_words(body, kind, field, value):
    assert read_answer(f"{field}:\n{body}", kind, field=field) == value
