"""Grey frames as an MP4 that phones play: H.264 in yuv420p."""

from collections.abc import Sequence
from io import BytesIO

import av
import numpy as np
from PIL import Image, ImageDraw

from compute.maths import Array
from compute.plots.style import MUTED, font
from compute.results import Picture

FRAMES_PER_SECOND = 12
SIDE, FOOTER = 400, 32


def mp4(frames: Sequence[Array], name: str, dataset: str, alt: str) -> Picture:
    """Square frames with values from 0 to 1, above the name of their data set."""
    page = Image.new("L", (SIDE, SIDE + FOOTER), "white")
    ImageDraw.Draw(page).text((10, SIDE + FOOTER / 2), dataset, MUTED, font(5), anchor="lm")
    data = BytesIO()
    with av.open(data, "w", format="mp4") as container:
        stream = container.add_stream("libx264", FRAMES_PER_SECOND, {"preset": "superfast"})
        codec = stream.codec_context
        codec.width, codec.height = page.size
        codec.pix_fmt = "yuv420p"
        for frame in frames:
            grey = Image.fromarray((frame * 255).round().astype(np.uint8))
            page.paste(grey.resize((SIDE, SIDE), Image.Resampling.BILINEAR))
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.asarray(page), "gray")))
        container.mux(stream.encode())
    return Picture(f"{name}.mp4", data.getvalue(), f"{alt} {dataset}.")
