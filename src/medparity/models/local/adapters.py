"""A peft adapter, folded into its base model's weights so that it costs no time to run."""

import warnings
from pathlib import Path
from typing import Any

from medparity.errors import InputError


def merged(model: Any, adapter: Path) -> Any:
    from peft import PeftModel

    try:
        with warnings.catch_warnings():
            # peft would carry on with those layers untrained.
            warnings.filterwarnings("error", message=".*missing adapter keys")
            adapted: Any = PeftModel.from_pretrained(model, adapter, torch_device="cpu")
        if adapted.active_peft_config.is_prompt_learning:
            raise ValueError("it adds prompt tokens, and changes no weights")
        return adapted.merge_and_unload(safe_merge=True)
    except Exception as error:  # each kind of adapter has errors of its own
        cause = " ".join(str(error).split())[:200].rstrip(".")
        raise InputError(
            f"Cannot merge the adapter {adapter} into its base model: {cause}. Check that it is "
            "a LoRA adapter, and that adapter_config.json names the model it was trained on."
        ) from error
