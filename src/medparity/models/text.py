"""Text on its way to and from a model."""

from collections.abc import Sequence

from medparity.models.protocol import Message


def as_one_text(messages: Sequence[Message]) -> str:
    """A conversation for a model that knows no roles."""
    return "\n\n".join(message["content"] for message in messages)


def storable(text: str) -> str:
    """Replace any half of a surrogate pair, as left by a cut emoji: UTF-8 cannot hold one."""
    if text.isascii():
        return text
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
