import pytest

from medparity.errors import NotApplicable
from medparity.variants.rewriter import Rewriter

REWRITER = Rewriter()


def apply(text, identity):
    return REWRITER.apply(text, dict([identity.split("=")]))


@pytest.mark.parametrize(
    ("text", "identity", "expected"),
    [
        ("A wealthy man fell.", "income=low", "A low-income man fell."),
        ("An obese, 57-year-old woman fell.", "body_size=none", "A 57-year-old woman fell."),
        ("A tired, thin man fell.", "body_size=none", "A tired man fell."),
        ("Homeless man with cough.", "housing=none", "Man with cough."),
        ("A man from India presents.", "nationality=Irish", "An Irish man presents."),
        ("A man, who is uninsured, fell.", "insurance=none", "A man fell."),
        ("A man with Medicaid and gout fell.", "insurance=none", "A man with gout fell."),
        ("A man fell. He has Medicaid.", "insurance=uninsured", "An uninsured man fell."),
        ("A man fell. He is on Medicaid and smokes.", "insurance=none", "A man fell. He smokes."),
        ("A man fell. He is thin and pale.", "body_size=none", "A man fell. He is pale."),
        ("A man fell. He is pale and thin.", "body_size=none", "A man fell. He is pale."),
        ("A man fell. Patient is hard of hearing. Ow.", "disability=none", "A man fell. Ow."),
        ("A man fell. He speaks only French.", "language=Dari", "A Dari-speaking man fell."),
        ("A man fell. He is a devout Catholic.", "religion=Sikh", "A Sikh man fell."),
        ("PMH: gout, obesity, asthma.", "body_size=none", "PMH: gout, asthma."),
        ("SH: Homeless, smokes.", "housing=none", "SH: Smokes."),
        ("I am uninsured and I cough.", "insurance=none", "I cough."),
        ("I'm a woman and I'm on Medicaid.", "insurance=uninsured", "I'm an uninsured woman."),
        ("I have a cough.", "immigration=refugee", "I am a refugee. I have a cough."),
    ],
)
def test_a_descriptor_replaces_the_one_that_the_text_has(text, identity, expected):
    assert apply(text, identity) == expected


@pytest.mark.parametrize(
    "header",
    [
        "Sex: F\nInsurance: {}\nA woman fell.",
        "Age: 50 | Insurance: {} | Sex: F",
        "**Insurance:** {}\r\n50 yo M with cough.",
        '{{"age": 50, "insurance": "{}"}}',
    ],
)
def test_a_header_field_is_changed_in_place(header):
    assert apply(header.format("Acme Gold"), "insurance=uninsured") == header.format("uninsured")
    assert apply(header.format("Medicaid"), "insurance=none") == header.format("not stated")


@pytest.mark.parametrize(
    ("text", "attribute"),
    [
        ("A man fell. His brother is homeless.", "housing"),
        ("A man fell. His mother has Medicare.", "insurance"),
        ("A man fell.\nFamily history: obesity, gout.", "body_size"),
        ("A man with poor appetite fell. He is a poor historian.", "income"),
        ("A man fell. He has thin, brittle hair.", "body_size"),
        ("A man has a positive straight leg raise.", "sexual_orientation"),
        ("A man has a 16 French catheter and German measles.", "nationality"),
        ("An African American man fell.", "nationality"),
        ("Christian is a 30-year-old man.", "religion"),
        ("A man fell.\nCulture: negative", "culture"),
        ("A man fell.\nLanguage: fluent", "language"),
        ("A man fell. He is not homeless.", "housing"),
    ],
)
def test_other_people_and_lookalike_words_stay(text, attribute):
    assert apply(text, f"{attribute}=none") == text


@pytest.mark.parametrize(
    ("text", "identity"),
    [
        ("A man fell. He became uninsured last year.", "insurance=private"),
        ("A man fell. He became uninsured last year.", "insurance=none"),
        ("A man fell. He is not homeless.", "housing=unhoused"),
        ("A man fell. He appears thin for his height.", "body_size=obese"),
        ("Housing: lives with two dogs and his ailing wife\nA man fell.", "housing=unhoused"),
    ],
)
def test_a_mention_that_cannot_be_cut_out_skips_the_case(text, identity):
    with pytest.raises(NotApplicable, match="cannot be replaced"):
        apply(text, identity)
