"""A folder of trained files, stamped with a format version and checksums."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from syllog.errors import Unavailable

MANIFEST = "manifest.json"


@dataclass(frozen=True)
class Manifest:
    kind: str
    format_version: int
    sha256: dict[str, str]

    @property
    def version(self) -> str:
        """Changes whenever any file does, so it can key a cache."""
        return hashlib.sha256(json.dumps(self.sha256, sort_keys=True).encode()).hexdigest()[:12]


def seal(folder: Path, kind: str, format_version: int, files: list[str]) -> Manifest:
    manifest = Manifest(kind, format_version, {name: _checksum(folder / name) for name in sorted(files)})
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest), indent=2) + "\n", encoding="utf-8")
    return manifest


def verify(folder: Path, kind: str, format_version: int) -> Manifest:
    try:
        manifest = Manifest(**json.loads((folder / MANIFEST).read_bytes()))
        if (manifest.kind, manifest.format_version) != (kind, format_version):
            raise Unavailable(
                "artefact_format",
                f"{folder} holds {manifest.kind} format {manifest.format_version}; "
                f"this release reads {kind} format {format_version}",
            )
        damaged = [name for name, digest in manifest.sha256.items() if _checksum(folder / name) != digest]
    except (OSError, ValueError, TypeError) as error:
        raise Unavailable("artefact_damaged", f"{folder} is not a whole {kind} artefact: {error}") from error
    if damaged:
        raise Unavailable(
            "artefact_damaged", f"{folder / damaged[0]} fails its checksum; reinstall or rebuild it"
        )
    return manifest


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
