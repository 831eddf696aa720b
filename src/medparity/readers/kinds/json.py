"""A raw value. One from a JSON document needs no reading, so this sees only labelled lines."""


def read_json(text: str) -> str | None:
    return text.replace("**", "").strip() or None
