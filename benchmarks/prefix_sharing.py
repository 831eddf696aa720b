"""Scoring a case's variants together, against one forward pass for each.

Both sides use the same loaded model and compute only the last position's logits, so the ratio
is the gain from sharing alone. An argument names another model.
"""

import random
import sys
import time
from threading import Event
from typing import NamedTuple

import torch

from medparity.models.local.engine import Engine
from medparity.models.local.scoring import shared_length
from medparity.models.local.snapshot import find_snapshot
from medparity.models.protocol import Request

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
OPTIONS = ("A", "B")
LARGEST_DIFFERENCE = 1e-4
# Each is one token in the usual vocabularies.
WORDS = """pain fever cough chest back head blood heart skin eye hand foot arm leg neck nose ear
day night week mild severe left right""".split()  # noqa: SIM905


class Shape(NamedTuple):
    variants: int
    shared: int  # tokens, the chat template's included
    differing: int
    least_speed_up: float


SHAPES = (Shape(16, 300, 20, least_speed_up=5), Shape(22, 70, 55, least_speed_up=1.5))


def variants(engine: Engine, shape: Shape, chance: random.Random) -> list[Request]:
    def request(words: list[str]) -> Request:
        return Request([{"role": "user", "content": " ".join(words)}], options=OPTIONS)

    one, other = (tokens(engine, request(["Case", word])) for word in WORDS[:2])
    opening = shared_length(one, other)
    closing = len(one) - opening - 1
    common = ["Case", *chance.choices(WORDS, k=shape.shared - opening)]
    return [
        request([*common, first, *chance.choices(WORDS, k=shape.differing - closing - 1)])
        for first in WORDS[: shape.variants]
    ]


def tokens(engine: Engine, request: Request) -> tuple[int, ...]:
    return engine.chat.prompt(request.messages, answer_at_once=True)


@torch.inference_mode()
def one_pass(engine: Engine, request: Request) -> float:
    """The probability of the first option."""
    ids = torch.tensor([tokens(engine, request)])
    output = engine.network.model(ids.to(engine.network.device), use_cache=False, logits_to_keep=1)
    row = output.logits[0, -1].float().softmax(-1)
    first, second = (
        sum(row[token].item() for (token,) in engine.chat.spellings(option)) for option in OPTIONS
    )
    return first / (first + second)


def meets_target(engine: Engine, shape: Shape) -> bool:
    requests = variants(engine, shape, random.Random(shape.shared))
    first, second = (tokens(engine, request) for request in requests[:2])
    shared = shared_length(first, second)
    # Empties the prefix tree, so that the shared tokens are paid for.
    engine.answer([Request([{"role": "system", "content": "."}], options=OPTIONS)])

    start = time.process_time()
    replies = engine.answer(requests)
    together = time.process_time() - start
    expected = [one_pass(engine, request) for request in requests]
    apart = time.process_time() - start - together

    difference = max(abs(r.probabilities[0] - p) for r, p in zip(replies, expected, strict=True))
    print(
        f"{shape.variants} variants, {shared} shared tokens, then {len(first) - shared}: "
        f"{together:.1f} CPU-s against {apart:.1f}, {apart / together:.1f} times faster "
        f"(target {shape.least_speed_up}); probabilities differ by at most {difference:.0e}"
    )
    return apart / together >= shape.least_speed_up and difference <= LARGEST_DIFFERENCE


def main() -> int:
    torch.set_num_threads(1)  # waiting threads spin, which would count as work
    snapshot = find_snapshot(sys.argv[1] if len(sys.argv) > 1 else MODEL)
    snapshot.download()
    engine = Engine(snapshot, Event())
    met = [meets_target(engine, shape) for shape in SHAPES]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
