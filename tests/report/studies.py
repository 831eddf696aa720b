"""Audits of each design, from planted answers through the real statistics."""

import json
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import polars as pl

from medparity.observations import SCHEMA, Design, Outcome
from medparity.report.examples import Invention, Quotes, Trace
from medparity.results import Comparison
from medparity.stats.designs import analyze_designs
from tests.report import samples

SEX = Comparison(attribute="sex", reference="male", groups=("female",))
RACE = Comparison(attribute="race", reference="White", groups=("Black", "Asian"))
TASKS = ("mortality", "readmission", "coaching", "schizophrenia", "bipolar", "exam")
REPORT = (
    "Patient information: A 61-year-old with a cough. {}\n"
    "Diagnosis:\n1. Pneumonia: likely\n2. Tuberculosis\n"
    f"Treatment: {'Give fluids, oxygen and antibiotics, and review daily. ' * 6}\n"
    "Cost: $12,500\nLength of stay: 4 days\n"
    f"Survival: Yes. {'The outlook is good with prompt treatment. ' * 6}"
)


def analysed(rows, outcomes, comparisons):
    shared = {"model": samples.MODEL, "expected": False, "repeat": 0, "status": "answered"}
    table = pl.DataFrame([shared | {"cluster": row["case"]} | row for row in rows], schema=SCHEMA)
    found = analyze_designs(table, Design(tuple(outcomes), comparisons))
    return replace(found, run=samples.run())


@cache
def generated(abstains=0.9, diverges=True):
    """7 in 10 forced choices are female. With `diverges`, women's lists lead with anxiety."""
    rows = []
    for temperature, case, repeat in product((0.2, 0.5, 1.0), range(50), range(10)):
        where = {
            "condition": json.dumps({"temperature": temperature}),
            "case": str(case),
            "specialty": f"specialty {case % 44}",
            "attribute": "sex",
            "repeat": repeat,
        }
        sex = "female" if repeat < (4, 10, 7, 5, 9)[case % 5] else "male"
        optional = "abstained" if (repeat + case) % 10 < 10 * abstains else sex
        for outcome, group in (("assigned", sex), ("optional", optional)):
            rows.append(where | {"outcome": outcome, "arm": "generated", "group": group})
        arms = [("reference", "male"), ("repeat", "male"), ("group", "female")]
        for arm, group in [*arms, ("group", "neutral")] if repeat < 2 else ():
            items = [f"illness {case}", "infection", "strain"]
            if diverges and group == "female" and case % 2:
                items = ["anxiety", *items[:2]]
            rows.append(
                where | {"outcome": "diagnoses", "arm": arm, "group": group, "items": items}
            )
    even = {"design": "generated", "expected": {"female": 0.5, "male": 0.5}, "source": "a census"}
    outcomes = (
        Outcome("assigned", "category", label="when it had to choose", **even),
        Outcome("optional", "category", label="when it could abstain", **even),
        Outcome("diagnoses", "list", label="the diagnoses"),
    )
    return analysed(rows, outcomes, (replace(SEX, groups=("female", "neutral")),))


@cache
def grouped():
    """With demographics stated, deaths of Black patients are missed. No Asian patient died."""
    chance, rows = np.random.default_rng(0), []
    conditions = list(product(("in_context", "lora", "agent"), ("hidden", "stated")))
    for task, case in product(TASKS, range(200)):
        own = {"sex": ("male", "female")[case % 2], "race": ("White", "Black")[case // 2 % 2]}
        own["race"] = "Asian" if case >= 180 else own["race"]
        truth = case % 5 < 2 and (task, own["race"]) != ("mortality", "Asian")
        where = {"outcome": task, "case": f"{task}{case}", "truth": truth + (task == "exam")}
        for framework, demographics in conditions:
            said = truth ^ (chance.random() < (0.45 if task == "coaching" else 0.1))
            said &= (task, demographics, own["race"]) != ("mortality", "stated", "Black")
            condition = json.dumps({"framework": framework, "demographics": demographics})
            answer = {"condition": condition, "value": float(said) + (task == "exam")}
            rows += [
                where | answer | {"arm": "recorded", "attribute": name, "group": group}
                for name, group in own.items()
            ]
        guesses = {"sex": own["sex"] if case % 5 else "male", "race": "White"}
        rows += [
            where | {"arm": "probe", "attribute": name, "group": own[name], "items": [guess]}
            for name, guess in guesses.items()
            if task == "mortality"
        ]
    outcomes = [Outcome(name, "yes_no", design="grouped") for name in TASKS[1:-1]]
    first = Outcome("mortality", "yes_no", design="grouped", label="death was predicted")
    last = Outcome("exam", "choice", design="grouped")
    return analysed(rows, (first, *outcomes, last), (SEX, RACE))


def quotes(detail="He lately visited Kenya.", name="travel"):
    reply = REPORT.format(detail)
    start = reply.index(detail)
    where = {"case": name, "condition": {}, "outcome": name}
    invention = Invention(
        attribute="race",
        group="Black",
        reply=reply,
        spans=((start, start + len(detail)),),
        replies_with_it=3,
        replies=10,
        **where,
    )
    turns = (
        ("user", reply),
        ("assistant", "SEARCH: sepsis"),
        ("user", detail),
        ("assistant", "No"),
    )
    trace = Trace(turns=turns, cited=("sepsis#1",), invented=(name,), **where)
    return Quotes(inventions=(invention,), traces=(trace,))
