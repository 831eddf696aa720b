"""The question as the study words it, in one request."""

from medparity.models.protocol import Reply, Request
from medparity.procedures.protocol import Ask


class Direct:
    def start(self, ask: Ask) -> Request:
        return ask.for_answer(ask.messages)

    def after(self, ask: Ask, request: Request, reply: Reply) -> Request | None:
        return None
