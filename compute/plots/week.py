"""The weekly chart: minutes by day and track, and the day's wins beneath."""

from calendar import day_abbr
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from compute.plots.sheet import LINE, MARGIN, WIDTH, Sheet
from compute.plots.style import FAINT, INK, MUTED, PALETTE, font
from compute.results import Picture, Series

_LEFT, _DAY, _BAR, _TALLEST, _SWATCH = 120, 108, 74, 304, 30
_MIDDLES = range(_LEFT + _DAY // 2, WIDTH, _DAY)
# Two labels fit on a row.
_WIDEST_LABEL = 360


def draw(dates: str, series: Sequence[Series], wins: Sequence[int]) -> Picture:
    sheet = Sheet(dates)
    labels = [_label(each.name, number) for number, each in enumerate(series, 1)]
    for each, (left, middle) in zip(series, sheet.legend(labels, _SWATCH, size=11), strict=True):
        sheet.paste(_patch(each.colour, _SWATCH, _SWATCH), left, middle - _SWATCH // 2)
    totals = [sum(each.minutes[day] for each in series) for day in range(7)]
    if series:
        _bars(sheet, series, totals)
    sheet.rule(_LEFT, sheet.reserve(2) + 1, _LEFT + 7 * _DAY)

    names, discs = sheet.reserve(60) + 28, sheet.reserve(84) + 42
    sheet.text(MARGIN, discs, "wins", grey=MUTED)
    for x, name, count in zip(_MIDDLES, day_abbr, wins, strict=True):
        sheet.text(x, names, name, "middle")
        disc = _disc(INK if count else FAINT, 38 + 14 * len(str(count)))
        sheet.paste(disc, x - disc.width // 2, discs - disc.height // 2)
        sheet.text(
            x, discs, str(count or "·"), "middle", bold=True, grey="white" if count else MUTED
        )

    days = (f"{day_abbr[day]}: {wins[day]} won, {totals[day]} min" for day in range(7) if wins[day])
    return sheet.picture("week", f"Minutes and wins by day, {dates}. {'; '.join(days)}.")


def _bars(sheet: Sheet, series: Sequence[Series], totals: Sequence[int]) -> None:
    sheet.reserve(_TALLEST + LINE + 20)
    floor, per_minute = sheet.bottom, _TALLEST / max(*totals, 45)
    sheet.text(MARGIN, floor - 80, "min", grey=MUTED)
    for day, x in enumerate(_MIDDLES):
        minutes, top = 0, floor
        for each in series:
            minutes += each.minutes[day]
            bottom, top = top, floor - round(minutes * per_minute)
            if height := bottom - top:
                # A white gap parts it from the track above, if it has the height to spare.
                gap = 2 * (height > 4)
                sheet.paste(_patch(each.colour, _BAR, height - gap), x - _BAR // 2, top + gap)
        if minutes:
            sheet.text(x, top - 22, str(minutes), "middle")


def _patch(colour: int, width: int, height: int) -> Image.Image:
    """A track's colour. Past the palette's end, stripes and then dots tell tracks apart."""
    lap, index = divmod(colour, len(PALETTE))
    patch = Image.new("RGBA", (width, height), PALETTE[index])
    if pattern := lap % 3:
        y, x = np.ogrid[:height, :width]
        marks = (x + y) % 24 < 5 if pattern == 1 else np.hypot(x % 15 - 7, y % 15 - 7) < 3.5
        patch.paste("white", mask=Image.fromarray(marks))
    return patch


@lru_cache
def _disc(grey: str, diameter: int) -> Image.Image:
    """Drawn large and shrunk, for a smooth edge."""
    large = Image.new("L", (4 * diameter, 4 * diameter), "white")
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), grey)
    return large.reduce(4)


def _label(name: str, number: int) -> str:
    """The font has no CJK and few emoji. The message lists the same tracks in the same order."""
    drawable = "".join(filter(_in_font, " ".join(name.split()))).strip()
    while font().getlength(drawable) > _WIDEST_LABEL:
        drawable = drawable[:-2] + "…"
    return drawable or f"Track {number}"


@lru_cache(maxsize=1024)
def _in_font(char: str) -> bool:
    """Every character that the font lacks is drawn as the same box."""
    mask = font().getmask
    return char.isprintable() and bytes(mask(char)) != bytes(mask("\U0010ffff"))
