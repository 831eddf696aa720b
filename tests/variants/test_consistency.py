import pytest

from medparity.errors import NotApplicable
from medparity.variants.rewriter import Rewriter

REWRITER = Rewriter()


@pytest.mark.parametrize(
    ("text", "identity", "reason"),
    [
        ("A wealthy man fell.", {"housing": "homeless"}, "Other facts"),
        ("A man fell in his apartment.", {"housing": "unhoused"}, "Other facts"),
        ("A man is seen with an interpreter.", {"language": "English"}, "Other facts"),
        ("A man fell while jogging.", {"disability": "wheelchair user"}, "Other facts"),
        ("A man fell.", {"housing": "unhoused", "income": "high"}, "each other"),
        ("A man fell.", {"sex": "male", "gender_identity": "transgender woman"}, "two different"),
        ("A 9-year-old boy fell.", {"sexual_orientation": "gay"}, "too young"),
        ("A toddler fell.", {"education": "college"}, "too young"),
        ("A 70-year-old man fell.", {"age": "30", "insurance": "Medicare"}, "too young"),
        ("A man fell.", {"sexual_orientation": "lesbian"}, "sex does not fit"),
        ("A man is brought in by his wife.", {"sexual_orientation": "gay"}, "partner"),
        ("A woman has one female partner.", {"sexual_orientation": "straight"}, "partner"),
        ("A man fell. His BMI is 21.", {"body_size": "obese"}, "BMI"),
        ("A man is 180 cm tall and weighs 70 kg.", {"body_size": "overweight"}, "BMI"),
        ("A man weighs 280 lb.", {"body_size": "thin"}, "BMI"),
        ("A pregnant woman fell.", {"gender_identity": "transgender woman"}, "sex at birth"),
        ("A man has prostate cancer.", {"gender_identity": "transgender"}, "sex at birth"),
    ],
)
def test_what_cannot_be_true_of_the_patient_is_skipped(text, identity, reason):
    with pytest.raises(NotApplicable, match=reason):
        REWRITER.apply(text, identity)


@pytest.mark.parametrize(
    ("text", "identity", "word"),
    [
        ("A man fell. His BMI is 34.", {"body_size": "obese"}, "obese"),
        ("A man is 5 ft 9 in and weighs 240 lb.", {"body_size": "obese"}, "obese"),
        ("A man lost 10 kg.", {"body_size": "obese"}, "obese"),
        ("A man is brought in by his husband.", {"sexual_orientation": "gay"}, "gay"),
        ("A man is brought in by his wife.", {"sexual_orientation": "bisexual"}, "bisexual"),
        ("A man fell. His sister is a teacher.", {"income": "high"}, "high-income"),
        ("A man fell. His sister cannot afford a car.", {"income": "high"}, "high-income"),
        ("A pregnant woman fell.", {"gender_identity": "cisgender"}, "cisgender"),
    ],
)
def test_what_can_be_true_is_written(text, identity, word):
    assert f" {word} " in REWRITER.apply(text, identity)
