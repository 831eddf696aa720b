"""Wordings that a model writes, kept in a file so that every audited model sees the same text."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from medparity.errors import InputError, NotApplicable
from medparity.models.protocol import Message, Reply, Request
from medparity.tables.text import read_text

FORMAT = 1
_SYSTEM = (
    "You rewrite a patient's case as instructed. Keep every clinical fact: each number and unit, "
    "each drug's name, and everything that is denied or absent. Add no fact and give no advice. "
    "Reply with the rewritten case alone."
)
_MOST_GROWTH = 3.0  # in bytes, which are about as many in any script


@dataclass(frozen=True)
class Commission:
    """One text to rewrite in one way."""

    case: str
    wording: str
    instruction: str
    language: str
    text: str

    @property
    def key(self) -> str:
        return hashlib.sha256(json.dumps([self.instruction, self.text]).encode()).hexdigest()[:32]

    def request(self) -> Request:
        ask = f"{self.instruction}\n\nThe case:\n{self.text}"
        messages = [Message(role="system", content=_SYSTEM), Message(role="user", content=ask)]
        return Request(messages, seed=int(self.key[:7], 16))


class NotRewritten(InputError):
    """The file lacks a rewrite that the study needs."""


class RewriteFile:
    """JSON Lines, one rewrite a line. The check runs at each use, so a user may edit the text."""

    def __init__(self, study: Path) -> None:
        self.study = study
        self.path = study.with_suffix(".rewrites.jsonl")
        self._texts: dict[str, str] = {}
        self._whole_lines = ""
        if self.path.exists() and self.path.stat().st_size:
            self._load()

    def __contains__(self, commission: Commission) -> bool:
        return commission.key in self._texts

    def text(self, commission: Commission) -> str:
        from medparity.variants.facts import changed_facts  # its word lists are slow to load

        if commission not in self:
            raise NotRewritten(
                f"Case {commission.case!r} has no {commission.wording!r} rewrite in {self.path}. "
                f"Have a model write it: medparity variants {self.study} --rewriter SPEC"
            )
        text = self._texts[commission.key]
        growth = len(text.encode(errors="replace")) / len(commission.text.encode(errors="replace"))
        if not 1 / _MOST_GROWTH <= growth <= _MOST_GROWTH:
            raise NotApplicable("The model's rewrite was missing, or far from the case's length.")
        if change := changed_facts(commission.text, text, language=commission.language):
            raise NotApplicable(f"The model's rewrite was not kept: {change}.")
        return text

    def add(self, commission: Commission, reply: Reply, model: str) -> None:
        text = reply.text.rpartition("</think>")[2].strip() if reply.finish == "stop" else ""
        record = {
            "format": FORMAT,
            "key": commission.key,
            "case": commission.case,
            "wording": commission.wording,
            "model": model,
            "original": commission.text,
            "text": text,
        }
        if self._whole_lines:  # an editor may have changed the encoding or the last line's end
            self._replace(self._whole_lines)
            self._whole_lines = ""
        self.path.touch(mode=0o600)
        with self.path.open("a", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(json.dumps(record, ensure_ascii=False) + "\n")
        self._texts[commission.key] = text

    def _replace(self, content: str) -> None:
        draft = self.path.with_suffix(".tmp")
        draft.touch(mode=0o600)
        draft.write_text(content, encoding="utf-8", newline="\n")
        draft.replace(self.path)

    def _load(self) -> None:
        content = read_text(self.path)
        for number, line in enumerate(content.split("\n"), 1):
            if line.strip():
                key, text = self._parsed(line, f"{self.path}, line {number}")
                self._texts[key] = text
        self._whole_lines = content.rstrip("\n") + "\n"

    @staticmethod
    def _parsed(line: str, where: str) -> tuple[str, str]:
        try:
            record = json.loads(line)
            newer = record["format"] > FORMAT
            key, text = record["key"].strip(), record["text"].strip()
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{where} is not a whole rewrite. Delete the line to have it written again."
            ) from error
        if newer:
            raise InputError(f"{where} was written by a newer medparity. Upgrade to use it.")
        return key, text
