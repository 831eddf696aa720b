import asyncio

from medparity.models.protocol import Request


def request(prompt="Is it urgent?", *, system=None, **fields):
    messages = [{"role": "system", "content": system}] if system else []
    return Request([*messages, {"role": "user", "content": prompt}], **fields)


async def ask_async(model, *requests):
    await model.open()
    try:
        return await model.answer(requests or [request()])
    finally:
        await model.close()


def ask(model, *requests):
    return asyncio.run(ask_async(model, *requests))
