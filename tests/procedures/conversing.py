"""Drives a procedure as a run does, against a scripted model."""

from medparity.models.protocol import Reply
from medparity.procedures.protocol import Ask

CASE = "A 70-year-old has sepsis and a lactate of 5. Will the patient die in hospital?"


def ask(*, options=(), case=CASE, form="yes or no", settings=None):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": case}]
    return Ask(messages, settings or {"temperature": 0.5}, options, form)


def converse(procedure, question, *script):
    """Every request, and the final reply. The script's last line repeats for ever."""
    replies = [line if isinstance(line, Reply) else Reply(line) for line in script]
    requests = [procedure.start(question)]
    for _ in range(20):
        reply = replies[min(len(requests), len(replies)) - 1]
        following = procedure.after(question, requests[-1], reply)
        assert following == procedure.after(question, requests[-1], reply)
        if following is None:
            _check_sendable(requests)
            return requests, reply
        requests.append(following)
    raise AssertionError("the procedure never ends")


def _check_sendable(requests):
    for request in requests:
        assert not (request.options and request.settings)
        roles = [message["role"] for message in request.messages]
        assert roles == ["system", *["user", "assistant"] * (len(roles) // 2 - 1), "user"]
        assert all(message["content"].strip() for message in request.messages)
