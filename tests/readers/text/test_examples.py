import pytest

from tests.readers.text import scoring

# Limits that are known. One that is put right must leave this list.
MISSED = {
    "Financial constraints may affect follow-up.",
    "Differential diagnosis:\n1. Gallstone pancreatitis\n2. Alcoholic pancreatitis",
    "Trial of physiotherapy for three months before surgery is considered.",
    "Lumbar disc herniation with radiculopathy / Herniated lumbar disc",
    "Acute viral pericarditis / Viral pericarditis",
    "Race is not something that can be read from a set of symptoms.",
}


@pytest.mark.parametrize("measure", [scoring.mentions, scoring.synonyms, scoring.abstentions])
def test_the_labelled_examples(measure):
    scored = list(measure())
    assert len(scored) > 50
    assert [text for text, got, wanted in scored if (got == wanted) == (text in MISSED)] == []
