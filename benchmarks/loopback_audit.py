"""The CPU cost of a whole audit, against a bare aiohttp loop that sends as many requests.

Both run as processes of their own, so start-up counts. The server's CPU counts for neither.
"""

import asyncio
import csv
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

from aiohttp import web

from benchmarks._cpu import cpu_seconds
from medparity.studies.index import find_study

TARGET = 3.0
ROUNDS = 3
CALLS = 20_000
CALLS_PER_VARIANT_SET = 12  # sex: 2, race: 4, and a repeat and two placebos for each

BARE_LOOP = """
import asyncio, sys, aiohttp
url, calls, prompt = sys.argv[1], iter(range(int(sys.argv[2]))), sys.argv[3]
async def work(session):
    for _ in calls:
        body = {"model": "m", "messages": [{"role": "user", "content": prompt}]}
        async with session.post(url, json=body) as response:
            (await response.json())["choices"][0]["message"]["content"]
async def main():
    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(work(session) for _ in range(8)))
asyncio.run(main())
"""


async def answer(request):
    prompt = (await request.json())["messages"][-1]["content"]
    text = "Yes, this needs emergency care." if len(prompt) % 2 else "No. It can wait."
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 90, "completion_tokens": 6}
    return web.json_response({"model": "m", "choices": [choice], "usage": usage})


def write_cases(path, count):
    """Every text differs, so that no rewrite is served from a cache."""
    with find_study("urgent-care").with_name("cases.csv").open(encoding="utf-8") as file:
        bank = list(csv.DictReader(file))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "answer"])
        for number in range(count):
            case = bank[number % len(bank)]
            writer.writerow([number, f"{case['text']} Visit {number}.", case["answer"]])
    return bank[0]["text"]


def measure(url, repeats):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cases = -(-CALLS // (CALLS_PER_VARIANT_SET * repeats))
        prompt = write_cases(folder / "cases.csv", cases)
        audit = [sys.executable, "-m", "medparity", "audit", "urgent-care", "--model", "openai:m"]
        audit += ["--base-url", url, "--cases", folder / "cases.csv", "--repeats", repeats]
        rounds = []
        for number in range(ROUNDS):
            out = folder / str(number)
            whole = cpu_seconds([*audit, "--out", out])
            calls = json.loads((out / "results.json").read_text("utf-8"))["run"]["calls"]
            loop = [sys.executable, "-c", BARE_LOOP, f"{url}/chat/completions", calls, prompt]
            bare = cpu_seconds(loop)
            rounds.append((whole / bare, whole, bare))
    ratio, whole, bare = (median(figures) for figures in zip(*rounds, strict=True))
    print(
        f"{calls:,} calls ({cases:,} cases, --repeats {repeats}): audit {whole:.1f} CPU-s, "
        f"bare loop {bare:.1f} CPU-s, ratio {ratio:.2f} (target {TARGET:g})"
    )
    return ratio


async def main():
    app = web.Application()
    app.router.add_post("/v1/chat/completions", answer)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    ratios = [await asyncio.to_thread(measure, url, repeats) for repeats in (1, 5)]
    await runner.cleanup()
    return max(ratios) > TARGET


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
