"""Write the README's pictures, which are the bot's own at half size: `make pictures`.

The home is new and downloads are off, so no picture can come from the USPS digits or the ORL
faces, which may not be redistributed.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.script import play
from bot.settings import Settings

TOOLS = Path(__file__).parent
PICTURES = ("week.png", "morph-stills.png", "network.png")


def main() -> None:
    script = (TOOLS / "pictures.txt").read_text("utf-8")
    messages: list[str] = []
    with TemporaryDirectory() as folder:
        home = Path(folder)
        settings = Settings(_env_file=None, home=home, datasets=None, content=None, download=False)
        asyncio.run(play(script, settings, home, messages.append, as_json=True))
        sent = {Path(file).name: file for each in messages for file in json.loads(each)["files"]}
        for name in PICTURES:
            with Image.open(sent[name]) as picture:
                small = picture.convert("RGB").reduce(2).quantize(128)
            small.save(TOOLS.parent / "docs" / name, optimize=True)


if __name__ == "__main__":
    main()
