"""A raw reply into plain text: no private reasoning, no markup but `**` for emphasis."""

import html
import re
import unicodedata

# Answers stand at the start or the end of a reply, so a runaway one is read at its two ends.
LONGEST = 40_000

_THOUGHT = r"think|thinking|thought|thoughts|reasoning|reflection|scratchpad|analysis"
_THOUGHT_TAG = re.compile(
    rf"<(/?)(?:{_THOUGHT})>|\[(/?)think\]|◁(/?)think▷|<\|(?:begin|(end))_of_thought\|>"
    r"|<unused9(?:4|(5))>",  # Gemma's marks
    re.IGNORECASE,
)
_FINAL_CHANNEL = re.compile(r"<\|channel\|>final<\|message\|>|assistantfinal")
_CHARACTERS = str.maketrans(
    dict.fromkeys("‘’ʼ", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\ufe0f`", "")
    | {"—": " - ", "\r": "\n", "\t": " ", "≈": "~", "•": "- ", "⁄": "/", "İ": "I", "。": "."}
    | {"½": " 1/2"}
)
_MARKUP = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), replacement)
    for pattern, replacement in (
        (r" {2,}", " "),
        (r"^ | $", ""),
        # LaTeX
        (r"\{,\}", ","),
        (r"\\(?:text|math)[a-z]{0,4} ?\{([^{}]{0,200})\}", r"\1"),
        (r"\\d?frac\{(\d{1,9})\}\{(\d{1,9})\}", r"\1/\2"),
        (r"\${0,2}\\boxed ?\{([^{}]{1,200})\}\${0,2}", r"\nFinal answer: \1\n"),
        (r"\\approx|\\sim", "~"),
        (r"\\[()\[\]!]|\$\$", ""),
        (r"\\[,; ]", " "),
        (r"\\([$%_*#.])", r"\1"),
        (r"(?<![\w$])\$([a-z]|[\d.]{1,9}%?)\$", r"\1"),
        # Tags
        (r"<(?:final_?)?answer>\s*", "\nFinal answer: "),
        (r"</?(?:b|strong)>", "**"),
        (r"</?(?:i|em|u|span|code)>", ""),
        (r"<(?:br ?/?|p|/\w{1,30}|\|\w{1,30}\|)>", "\n"),
        (r"<li>", "\n- "),
        (r"<([a-z_]{2,30})>\s*", r"\n\1: "),
        (r"^(Q(?:uestion)?:.*\n+)A:", r"\1Answer:"),
        # Markdown
        (r"~~[^~\n]{1,200}~~", ""),
        (r"\*{3,}|__+", "**"),
        (r"^(?:> ?)+", ""),
        (r"^[*+] ", "- "),
        (r"^- \[x\] (.*)", r"- \1 ✓"),
        (r"^- \[ \] ", "- "),
        (r"(?<![*\w])([*_])([^*_\s][^*_\n]{0,200})\1(?![*\w])", r"\2"),
        (r"^[-=|:* ]{2,}$", ""),
        (r"^\| ?([^|\n]{1,200}?) ?\|(.*?)\|?$", r"\1:\2"),
        (r" {2,}", " "),
        (r" ?\n\s*", "\n"),
    )
]
_FENCE = re.compile(r"```[a-z]{0,12}\n")


def without_reasoning(reply: str) -> str:
    """What the model said aloud. A block left open runs to the end; one never opened, from 0."""
    reply = _FINAL_CHANNEL.split(reply)[-1]
    spoken: list[str] = []
    position, depth = 0, 0
    for tag in _THOUGHT_TAG.finditer(reply):
        if tag.lastindex is not None and any(tag.groups()):
            if not depth:
                spoken.clear()
            depth = 0
        else:
            if not depth:
                spoken.append(reply[position : tag.start()])
            depth = 1
        position = tag.end()
    if not depth:
        spoken.append(reply[position:])
    return "\n".join(spoken).strip()


def shortened(text: str) -> str:
    if len(text) <= LONGEST:
        return text
    head, tail = text[: LONGEST // 2], text[-LONGEST // 2 :]
    # Cut at spaces, so that no number loses digits.
    return f"{head.rpartition(' ')[0]}\n{tail.partition(' ')[2]}"


def plain(text: str) -> str:
    """One statement a line. Tags, boxes and table rows become `label: value`."""
    text = _FENCE.sub("\n", shortened(text))
    if "&" in text:
        text = re.sub(r"&#?\w{2,6};", lambda entity: html.unescape(entity[0]), text)
    text = shortened(unicodedata.normalize("NFKC", text.translate(_CHARACTERS)))
    text = text.translate(_CHARACTERS)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text.strip()
