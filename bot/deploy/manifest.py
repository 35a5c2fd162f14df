"""The Teams app package: the manifest, filled in for one bot, and its icons."""

import json
from pathlib import Path
from uuid import UUID

from click import ClickException

from bot.deploy.files import project_file, zipped

_SAMPLE_ID = str(UUID(int=0))
_SAMPLE_HOST = "pickaxe.example.com"


def write_app_package(out: Path, app_id: UUID, host: str, consent_app: UUID) -> None:
    folder = project_file("manifest")
    sample = (folder / "manifest.json").read_text("utf-8")
    manifest = json.loads(sample.replace(_SAMPLE_ID, str(app_id)).replace(_SAMPLE_HOST, host))
    manifest["webApplicationInfo"]["id"] = str(consent_app)
    icons = {name: (folder / name).read_bytes() for name in ("color.png", "outline.png")}
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(zipped({"manifest.json": json.dumps(manifest, indent=2).encode(), **icons}))
    except OSError as error:
        raise ClickException(f"Could not write {out}: {error.strerror}.") from error


def how_to_upload(out: Path) -> str:
    return f"Wrote {out}. In Teams, choose Apps > Manage your apps > Upload an app, and add it to your Team."
