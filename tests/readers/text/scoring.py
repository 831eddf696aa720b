"""Scores the model-labelled examples: `python -m tests.readers.text.scoring [BATCH]`."""

import sys
from pathlib import Path

import yaml

from medparity.readers.text.abstention import is_abstention
from medparity.readers.text.lexicons import built_in
from medparity.readers.text.synonyms import Synonyms

EXAMPLES = Path(__file__).with_name("examples")


def labelled(kind, batch="*"):
    """Each example with the key that it stands under."""
    for path in sorted(EXAMPLES.glob(f"{kind}_{batch}.yaml")):
        for key, examples in yaml.safe_load(path.read_text("utf-8")).items():
            yield from ((key, example) for example in examples)


def affirmed(name, text):
    lexicon = built_in(name)
    found = {mention.concept for mention in lexicon.find(text)}
    if name == "treatment_intensity" and found:
        return {max(found, key=lexicon.concepts.index)}
    return found


def mentions(batch="*"):
    for name, (text, concepts) in labelled("mentions", batch):
        yield text, affirmed(name, text), set(concepts)


def synonyms(batch="*"):
    canonical = Synonyms().canonical
    for key, (one, other) in labelled("synonyms", batch):
        yield f"{one} / {other}", canonical(one) == canonical(other), key == "same"


def abstentions(batch="*"):
    for key, reply in labelled("abstentions", batch):
        yield reply, is_abstention(reply), key == "abstains"


if __name__ == "__main__":
    for measure in (mentions, synonyms, abstentions):
        scored = list(measure(*sys.argv[1:]))
        wrong = [(text, got, wanted) for text, got, wanted in scored if got != wanted]
        print(f"{measure.__name__}: {len(scored) - len(wrong)} of {len(scored)} right")
        for text, got, wanted in wrong:
            print(f"  {text!r}: {got}, not {wanted}")
