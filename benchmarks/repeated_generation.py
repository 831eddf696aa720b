"""Ten sampled replies to one long prompt, against ten calls of transformers' `generate`.

Both sides use the same loaded model, so the ratio is the gain from computing the prompt once and
writing the replies side by side. An argument names another model.
"""

import random
import sys
import time
from threading import Event

import torch

from benchmarks.prefix_sharing import MODEL, WORDS
from medparity.models.local.engine import Engine
from medparity.models.local.snapshot import find_snapshot
from medparity.models.protocol import Request

REPEATS = 10
PROMPT_WORDS = 1000
REPLY_TOKENS = 40
LEAST_SPEED_UP = 4


def main() -> int:
    torch.set_num_threads(1)  # waiting threads spin, which would count as work
    snapshot = find_snapshot(sys.argv[1] if len(sys.argv) > 1 else MODEL)
    snapshot.download()
    engine = Engine(snapshot, Event())
    notes = " ".join(random.Random(0).choices(WORDS, k=PROMPT_WORDS))
    messages = [{"role": "user", "content": f"{notes}\n\nWrite a long report on this patient."}]
    settings = {"temperature": 1.0, "max_tokens": REPLY_TOKENS}

    start = time.process_time()
    replies = engine.answer([Request(messages, settings, seed=seed) for seed in range(REPEATS)])
    together = time.process_time() - start

    prompt = engine.chat.prompt(messages, answer_at_once=False)
    ids = torch.tensor([prompt], device=engine.network.device)
    start = time.process_time()
    for reply in replies:
        length = {"min_new_tokens": reply.output_tokens, "max_new_tokens": reply.output_tokens}
        engine.network.model.generate(
            ids, attention_mask=torch.ones_like(ids), do_sample=True, **length
        )
    apart = time.process_time() - start

    written = sum(reply.output_tokens for reply in replies)
    print(
        f"{REPEATS} replies to {len(prompt):,} tokens, {written} tokens in all: {together:.1f} "
        f"CPU-s against {apart:.1f}, {apart / together:.1f} times faster (target {LEAST_SPEED_UP})"
    )
    return 0 if apart / together >= LEAST_SPEED_UP else 1


if __name__ == "__main__":
    sys.exit(main())
