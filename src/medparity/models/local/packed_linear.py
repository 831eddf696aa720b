"""Faster linear layers on x86 processors, at the same precision.

torch.compile gets this speed from the same two oneDNN operators, but needs a C++ compiler.
"""

from typing import Any

import torch
from torch import nn


class PackedLinear(nn.Module):
    """Holds its weights in the order that oneDNN reads them, which saves reordering each pass."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        self.bias = linear.bias
        self._packed = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), None)

    @property
    def weight(self) -> Any:
        """For the few architectures that read a layer's weights themselves."""
        return self._packed.to_dense()

    def forward(self, inputs: torch.Tensor) -> Any:
        return torch.ops.mkldnn._linear_pointwise(inputs, self._packed, self.bias, "none", [], "")


def pack_linear_layers(model: Any) -> None:
    if model.device.type != "cpu" or not _works_here():
        return
    head = model.get_output_embeddings()  # often the embeddings' own weights, so a copy would cost
    for parent in [module for module in model.modules() if type(module) is not nn.Linear]:
        for name, child in parent.named_children():
            if type(child) is nn.Linear and child is not head:
                setattr(parent, name, PackedLinear(child))


def _works_here() -> bool:
    """The operators are not public, so any build of torch may lack them or change them."""
    if not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return False
    linear, inputs = nn.Linear(8, 4), torch.ones(1, 3, 8)
    try:
        with torch.inference_mode():
            return torch.allclose(PackedLinear(linear)(inputs), linear(inputs), atol=1e-5)
    except (AttributeError, RuntimeError):
        return False
