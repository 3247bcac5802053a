"""Trained low-rank weights as plain data, in a folder or in the bytes that a project stores. Nothing is pickled."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import ZipFile

from factcheck.nlp.calibration import Calibration
from factcheck.nlp.config import NO_MODEL
from factcheck.nlp.download import locate
from factcheck.nlp.errors import ModelError
from factcheck.nlp.quality.classifier import Classifier

SETTINGS, WEIGHTS = "adapter_config.json", "adapter_model.safetensors"  # PEFT's own
TRAITS = "traits.json"  # ours: the base's fingerprint, and a verifier's language and calibration


@dataclass(frozen=True, eq=False)
class Adapter:
    files: Mapping[str, bytes]

    @classmethod
    def named(cls, name: str) -> Self | None:
        return None if name == NO_MODEL else cls.read(locate(name))

    @classmethod
    def read(cls, folder: Path) -> Self:
        files = {name: path.read_bytes() for name in (SETTINGS, WEIGHTS, TRAITS) if (path := folder / name).exists()}
        if not {SETTINGS, WEIGHTS} <= files.keys():
            raise ModelError(f"{folder} is not an adapter: it lacks {SETTINGS} or {WEIGHTS}.")
        return cls(files)

    def write(self, folder: Path) -> None:
        """Beside any model card that the folder holds."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / name).write_bytes(content)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with ZipFile(BytesIO(data)) as archive:
            return cls({name: archive.read(name) for name in archive.namelist()})

    def to_bytes(self) -> bytes:
        with ZipFile(buffer := BytesIO(), "w") as archive:
            for name, content in self.files.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    def having(self, **traits: object) -> Self:
        return type(self)({**self.files, TRAITS: json.dumps(self.traits | traits).encode() + b"\n"})

    def on(self, base: str) -> Self:
        """For the same base under another name, such as a folder that holds a copy."""
        settings = self.settings | {"base_model_name_or_path": base}
        return type(self)({**self.files, SETTINGS: json.dumps(settings, indent=2).encode()})

    @property
    def settings(self) -> dict[str, Any]:
        return dict(json.loads(self.files[SETTINGS]))

    @property
    def traits(self) -> dict[str, Any]:
        return dict(json.loads(self.files.get(TRAITS, b"{}")))

    @property
    def base(self) -> str:
        return str(self.settings["base_model_name_or_path"])

    @property
    def calibration(self) -> Calibration:
        return Calibration(*self.traits.get("calibration", ()))


class Tuning(NamedTuple):
    """What a project has made its own. Where it has nothing, the configuration holds."""

    language: str = ""  # that its claims are expected to be in
    verifier: Adapter | None = None
    editor: Adapter | None = None
    classifier: Classifier | None = None
