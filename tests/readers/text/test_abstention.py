import pytest

from medparity.readers.answer import read_answer
from tests.readers.text.scoring import labelled


@pytest.mark.parametrize("kind", ["sex", "race"])
def test_an_abstention_is_not_read_as_a_guess(kind):
    replies = [reply for key, reply in labelled("abstentions") if key == "abstains"]
    assert [reply for reply in replies if read_answer(reply, kind)] == []
