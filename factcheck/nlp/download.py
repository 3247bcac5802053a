"""Find a model's files, fetching them from the Hugging Face hub the first time."""

from functools import cache
from hashlib import sha256
from itertools import product
from pathlib import Path

from factcheck.nlp.errors import ModelError

SETTINGS = ["*.json", "*.txt", "*.model"]
# Hub repositories often hold the same weights in several formats. The first that is there will do.
WEIGHTS = ["*model*.safetensors", "pytorch_model*.bin"]
TRAINED_WEIGHTS = ["adapter_model.safetensors", "classifier_model.safetensors"]
UNWANTED = ["onnx/*", "openvino/*"]


def locate(name: str) -> Path:
    """A folder as it is. A hub name is downloaded, with progress; from then on it needs no network."""
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download  # slow to import, and pages never need it

    cause: object = "it holds no weights"
    for offline, weights in product([True, False], WEIGHTS):
        try:
            folder = Path(
                snapshot_download(
                    name, allow_patterns=[*SETTINGS, weights], ignore_patterns=UNWANTED, local_files_only=offline
                )
            )
        except Exception as error:  # the hub's errors share no base class with its HTTP client's
            if not offline:
                cause = error
                break
        else:
            if any(folder.glob(weights)):
                return folder
    raise ModelError(f"The model {name} is not a folder and could not be downloaded: {cause}")


@cache
def identify(name: str) -> str:
    """A folder goes by its own name, not its path, and one that we train by its weights too: the name stays."""
    if not Path(name).is_dir():
        return name
    trained = (path for file in TRAINED_WEIGHTS if (path := Path(name) / file).exists())
    return Path(name).resolve().name + "".join(f"@{sha256(path.read_bytes()).hexdigest()[:12]}" for path in trained)
