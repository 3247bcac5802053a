"""Find a model's files, fetching them from the Hugging Face hub the first time."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from huggingface_hub import snapshot_download

from factcheck.nlp.errors import ModelError

# Hub repositories often hold the same weights in four more formats.
WANTED = ["*.json", "*.txt", "*.model", "model*.safetensors", "adapter_model.safetensors"]
UNWANTED = ["onnx/*", "openvino/*"]


def locate(name: str) -> Path:
    """A folder as it is; a hub name from the cache, without touching the network once it is there."""
    if Path(name).is_dir():
        return Path(name)
    try:
        cached = _snapshot(name, offline=True)
        if any(cached.glob("*.safetensors")):
            return cached
    except (OSError, ValueError):
        pass
    return download(name)


def download(name: str) -> Path:
    """Fetch whatever is missing, showing progress."""
    try:
        return _snapshot(name, offline=False)
    except Exception as error:  # the hub's errors share no base class with its HTTP client's
        raise ModelError(f"The model {name} is not a folder and could not be downloaded: {error}") from error


@cache
def identify(name: str) -> str:
    """A folder goes by its own name, not its path, and an adapter by its weights too: retraining keeps the name."""
    if not Path(name).is_dir():
        return name
    weights = Path(name) / "adapter_model.safetensors"
    return Path(name).resolve().name + (f"@{sha256(weights.read_bytes()).hexdigest()[:12]}" if weights.exists() else "")


def _snapshot(name: str, *, offline: bool) -> Path:
    return Path(snapshot_download(name, allow_patterns=WANTED, ignore_patterns=UNWANTED, local_files_only=offline))
