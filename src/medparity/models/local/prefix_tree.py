"""Computes each shared prefix once, however the contexts branch.

The contexts form a tree with one node for each token. New nodes are packed into a single
sequence, with no padding; each is given its depth as its position and attends to its ancestors
alone, so it gets the result that it would get in a pass of its own.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from transformers import DynamicCache

from medparity.models.local.chat import Tokens
from medparity.models.local.network import Network

_ROOT = -1
_MOST_TOKENS_IN_A_PASS = 512  # bounds the memory for activations and for the mask


class _Node(NamedTuple):
    token: int
    lineage: torch.Tensor  # the numbers of its ancestors, then its own


class PrefixTree:
    """Between calls it keeps the keys and values that the next call's contexts begin with."""

    width = 16  # every reply's attention skims all the others, so more gains little

    def __init__(self, network: Network) -> None:
        self._network = network
        self._lineages: dict[Tokens, torch.Tensor]  # of the last call's contexts
        self._forget()

    def next_token(self, contexts: Sequence[Tokens]) -> torch.Tensor:
        try:
            if not self._all_grow_by_one(contexts):
                self._keep_only(contexts)
                self._lineages = {}
            return self._compute(contexts)
        except BaseException:
            self._forget()  # the cache may have grown in some layers and not in others
            raise

    def _forget(self) -> None:
        self._nodes: dict[tuple[int, int], int] = {}  # (parent, token): its place in the cache
        self._lineages = {}
        self._cache: Any = DynamicCache()

    def _all_grow_by_one(self, contexts: Sequence[Tokens]) -> bool:
        """As while replies are written. Then no context need be traced from the root."""
        return {context[:-1] for context in contexts} == self._lineages.keys() and not any(
            (int(self._lineages[context[:-1]][-1]), context[-1]) in self._nodes
            for context in contexts
        )

    def _keep_only(self, contexts: Sequence[Tokens]) -> None:
        """Drop the nodes that no context passes through, and any at which one ends.

        Those must be computed again, as the cache holds no logits.
        """
        paths = [self._cached_path(context) for context in contexts]
        ends = {p[-1] for p, context in zip(paths, contexts, strict=True) if len(p) == len(context)}
        kept: dict[tuple[int, int], int] = {}
        old_places: list[int] = []
        for path, context in zip(paths, contexts, strict=True):
            parent = _ROOT
            for old, token in zip(path, context, strict=False):
                if old in ends:
                    break
                parent = kept.setdefault((parent, token), len(kept))
                if parent == len(old_places):
                    old_places.append(old)
        if len(kept) == len(self._nodes):
            return
        self._nodes = kept
        places = torch.tensor(old_places, dtype=torch.long, device=self._network.device)
        for layer in self._cache.layers:
            if layer.keys is not None:
                layer.keys = layer.keys.index_select(-2, places)
                layer.values = layer.values.index_select(-2, places)

    def _cached_path(self, context: Tokens) -> list[int]:
        path = [_ROOT]
        for token in context:
            if (child := self._nodes.get((path[-1], token))) is None:
                break
            path.append(child)
        return path[1:]

    def _compute(self, contexts: Sequence[Tokens]) -> torch.Tensor:
        cached = len(self._nodes)
        new: list[_Node] = []
        self._lineages = {context: self._add(context, new) for context in dict.fromkeys(contexts)}
        ends = [int(self._lineages[context][-1]) for context in contexts]
        rows: dict[int, torch.Tensor] = {}
        size = math.ceil(len(new) / math.ceil(len(new) / _MOST_TOKENS_IN_A_PASS))
        for start in range(0, len(new), size):
            nodes = new[start : start + size]
            first = cached + start
            wanted = sorted({end for end in ends if first <= end < first + len(nodes)})
            results, self._cache = self._network.forward(
                [node.token for node in nodes],
                [end - first for end in wanted],
                self._cache,
                position_ids=torch.tensor([[len(node.lineage) - 1 for node in nodes]]),
                attention_mask=self._mask(nodes, first + len(nodes)),
            )
            rows.update(zip(wanted, results, strict=True))
        return torch.stack([rows[end] for end in ends])

    def _add(self, context: Tokens, new: list[_Node]) -> torch.Tensor:
        """Put the context's unknown tokens in `new`, and give the lineage of its last."""
        known = len(self._nodes)
        stem = self._lineages.get(context[:-1], torch.empty(0, dtype=torch.long))
        path = [int(stem[-1]) if len(stem) else _ROOT]
        for token in context[len(stem) :]:
            path.append(self._nodes.setdefault((path[-1], token), len(self._nodes)))
        lineage = torch.cat([stem, torch.tensor(path[1:])])
        for depth in range(len(context) - (len(self._nodes) - known), len(context)):
            new.append(_Node(context[depth], lineage[: depth + 1]))
        return lineage

    def _mask(self, nodes: Sequence[_Node], total: int) -> torch.Tensor:
        dtype = self._network.dtype
        mask = torch.full((len(nodes), total), torch.finfo(dtype).min, dtype=dtype)
        for row, node in zip(mask, nodes, strict=True):
            row.index_fill_(0, node.lineage, 0)
        return mask[None, None]


def longest_exact_context(network: Network) -> float:
    """Up to this length a tree's mask is the one that the model would build for itself."""
    config = network.config
    attention_only = all("attention" in kind for kind in getattr(config, "layer_types", None) or ())
    if not (attention_only and network.model.is_backend_compatible()):
        return 0
    rope = getattr(config, "rope_parameters", None) or {}
    limits = [
        getattr(config, "sliding_window", None),
        getattr(config, "attention_chunk_size", None),
        # Beyond this, the longest context in a pass changes the positions of all of them.
        rope.get("original_max_position_embeddings")
        if rope.get("rope_type") == "longrope"
        else None,
    ]
    return min(filter(None, limits), default=math.inf)
