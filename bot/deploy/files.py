"""The project's files from outside its packages, and the zips made of them."""

import io
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

CODE_ROOT = Path(__file__).parents[2]
# A wheel carries manifest/, infra/, the pins and some docs here; in a checkout they lie beside the code.
SHIPPED = Path(__file__).with_name("shipped")
# The pages that a language model is shown. The cookbook is last.
MANUAL = ("docs/mechanics.md", "docs/world.md", "docs/cookbook.md")
_EARLIEST = datetime(1980, 1, 1, tzinfo=UTC)


def project_file(name: str) -> Path:
    return (SHIPPED if SHIPPED.is_dir() else CODE_ROOT) / name


def zipped(files: Mapping[str, bytes], dated: datetime = _EARLIEST) -> bytes:
    """The same files and date always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, dated.timetuple()[:6])
            entry.create_system = 3  # Unix, so that the mode below counts wherever the zip is made
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
