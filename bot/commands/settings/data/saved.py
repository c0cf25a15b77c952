"""What a chat on this machine has saved in the home's `files` folder."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

_PICTURES = (".png", ".mp4")
_EXPORTS = ("margin.json", "margin.json.zip", "other-account.json")
# An export this fresh was made for the delete, and is about to be the only copy.
_FRESH_SECONDS = 3600


def clear(files: Path) -> list[Path]:
    """Returns the fresh exports, which stay. So do notebooks, since people work in them."""
    kept = []
    for folder in sorted(files.glob("margin-*/")):
        export = next((path for path in folder.iterdir() if path.name in _EXPORTS), None)
        if export and time.time() - export.stat().st_mtime < _FRESH_SECONDS:
            kept.append(folder)
        elif export:
            shutil.rmtree(folder)
        else:
            for picture in [path for path in folder.iterdir() if path.suffix in _PICTURES]:
                picture.unlink()
            with suppress(OSError):
                folder.rmdir()
    return kept
