"""A hash of a Python callable that changes when it is edited, but not when it is called."""

import dis
import hashlib
import inspect
from collections.abc import Iterator
from enum import Enum
from functools import partial
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

# Holding each container keeps its id from passing to another.
_FIRST_SEEN: dict[int, tuple[object, str]] = {}


def fingerprint(function: object, module: ModuleType | None = None) -> str:
    """Covers its source file, its code and that of the functions beside it that it uses.

    Constant values that it closes over count too, unless it was loaded from `module`: then the
    files say what it is, and a value made at import (a start time) must not prevent a resume.
    """
    walk = _Walk()
    walk.add_callable(function)
    walk.add_methods_in_use()
    facts = walk.facts
    if module is None:
        facts += [f"{name}={text}" for name, text in walk.values if name not in walk.assigned]
    digest = hashlib.sha256(ascii(facts).encode("ascii"))
    for file in dict.fromkeys([*walk.files, getattr(module, "__file__", None)]):
        try:
            digest.update(Path(file).read_bytes() if file else b"")
        except OSError:
            continue  # a notebook's cell has a file name but no file
    return digest.hexdigest()[:16]


class _Walk:
    def __init__(self) -> None:
        self.facts: list[str] = []
        self.files: list[str] = []
        self.values: list[tuple[str, str]] = []  # an attribute's name begins with a dot
        self.assigned: set[str] = set()  # names that the code rebinds: counters and caches
        self._modules: set[str] = set()
        self._seen: dict[int, object] = {}
        self._methods: list[tuple[str, object]] = []
        self._names_in_use = {"__call__"}

    def add_callable(self, target: object) -> None:
        if id(target) in self._seen:
            return
        self._seen[id(target)] = target
        if isinstance(target, partial):
            self.add_callable(target.func)
            self._add_values({f"argument {i}": value for i, value in enumerate(target.args)})
            self._add_values({f"argument {k}": value for k, value in target.keywords.items()})
        elif isinstance(target, MethodType):
            self.add_callable(target.__func__)
            self.add_callable(target.__self__)
        elif hasattr(target, "__wrapped__"):
            self.add_callable(target.__wrapped__)
            if isinstance(target, FunctionType):
                self._add_function(target)
        elif isinstance(target, FunctionType):
            self._add_function(target)
        else:
            self._add_object(target)

    def add_methods_in_use(self) -> None:
        """Only these: an attribute that just a constructor or a setter assigns is a setting."""
        while due := [entry for entry in self._methods if entry[0] in self._names_in_use]:
            self._methods = [entry for entry in self._methods if entry not in due]
            for _, method in due:
                self.add_callable(method)

    def _add_function(self, function: FunctionType) -> None:
        code = function.__code__
        self.files.append(code.co_filename)
        self._modules.add(function.__module__)
        used: dict[str, object] = {}
        for block in _blocks(code):
            constants = [_constant(value) for value in block.co_consts]
            self.facts.append(f"{block.co_code.hex()} {block.co_names} {constants}")
            self._names_in_use.update(block.co_names)
            for step in dis.get_instructions(block):
                if step.opname in ("STORE_GLOBAL", "STORE_DEREF"):
                    self.assigned.add(step.argval)
                elif step.opname == "STORE_ATTR":
                    self.assigned.add(f".{step.argval}")
                elif step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                    used[step.argval] = function.__globals__[step.argval]
        self._add_values(used)
        self._add_values(_closure(function))
        self._add_values({f"default {i}": v for i, v in enumerate(function.__defaults__ or ())})
        self._add_values({f"default {k}": v for k, v in (function.__kwdefaults__ or {}).items()})

    def _add_object(self, target: object) -> None:
        kind = target if isinstance(target, type) else type(target)
        self.facts.append(getattr(target, "__qualname__", kind.__qualname__))
        self._modules.add(kind.__module__)
        members: dict[str, object] = {}
        for ancestor in reversed(kind.__mro__):
            for name, member in vars(ancestor).items():
                if isinstance(member, FunctionType):
                    if name == "__call__" or ancestor.__module__ in self._modules:
                        self._methods.append((name, member))
                elif ancestor.__module__ in self._modules:
                    members[name] = member
        if target is not kind:
            members |= _attributes(target)
        # Without Python's own bookkeeping, such as the line on which a class begins.
        self._add_values({f".{k}": v for k, v in members.items() if not k.startswith("__")})

    def _add_values(self, values: dict[str, object]) -> None:
        for name, value in values.items():
            if (text := _constant(value)) is not None:
                self.values.append((name, text))
            elif isinstance(value, dict | list | set):
                self.values.append((name, _as_first_seen(value)))
            elif self._is_own_code(value):
                self.add_callable(value)

    def _is_own_code(self, value: object) -> bool:
        """Libraries are left out: their insides change from one process to the next."""
        if isinstance(value, partial):
            return True
        return getattr(value, "__module__", None) in self._modules


def _as_first_seen(container: dict[Any, Any] | list[Any] | set[Any]) -> str:
    """Settings differ from the start, while a log or a cache only grows as the model is called."""
    if id(container) not in _FIRST_SEEN:
        _FIRST_SEEN[id(container)] = (container, _contents(container, depth=4))
    return _FIRST_SEEN[id(container)][1]


def _contents(value: object, depth: int) -> str:
    if isinstance(value, dict) and depth:
        return str([(_constant(key), _contents(item, depth - 1)) for key, item in value.items()])
    if isinstance(value, list) and depth:
        return str([_contents(item, depth - 1) for item in value])
    return str(_constant(frozenset(value) if isinstance(value, set) else value))


def _blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _blocks(constant)


def _closure(function: FunctionType) -> dict[str, object]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            values[name] = cell.cell_contents
        except ValueError:
            continue  # not assigned yet
    return values


def _attributes(target: object) -> dict[str, object]:
    slots = inspect.getmembers(type(target), inspect.ismemberdescriptor)
    in_slots = {name: getattr(target, name, None) for name, _ in slots}
    return in_slots | getattr(target, "__dict__", {})


def _constant(value: object) -> str | None:
    """The same text in every process, or None for a value that can change in place."""
    if value is None or isinstance(value, str | bytes | int | float | complex | Enum | PurePath):
        return repr(value)
    if isinstance(value, tuple):
        return str([_constant(item) for item in value])
    if isinstance(value, frozenset):
        return str(sorted(str(_constant(item)) for item in value))
    return None
