"""The weekly chart: minutes by day and track, and the day's wins beneath."""

from calendar import day_abbr
from collections.abc import Sequence
from functools import lru_cache

from matplotlib.patches import Circle, Rectangle

from compute.plots.sheet import LINE, MARGIN, WIDTH, Sheet
from compute.plots.style import INK, MUTED, PALETTE, font
from compute.results import Picture, Series

_LEFT, _DAY, _BAR, _TALLEST, _SWATCH = 120, 108, 74, 304, 30
_MIDDLES = range(_LEFT + _DAY // 2, WIDTH, _DAY)
# Two labels fit on a row.
_WIDEST_LABEL = 360
# Past the palette's end, stripes and then dots tell tracks apart.
_HATCHES = (None, "////", "....")


def draw(dates: str, series: Sequence[Series], wins: Sequence[int]) -> Picture:
    sheet = Sheet(dates)
    labels = [_label(each.name, number) for number, each in enumerate(series, 1)]
    for each, (left, middle) in zip(series, sheet.legend(labels, _SWATCH, size=11), strict=True):
        sheet.add(_patch(each.colour, left, middle - _SWATCH // 2, _SWATCH, _SWATCH))
    totals = [sum(each.minutes[day] for each in series) for day in range(7)]
    if series:
        _bars(sheet, series, totals)
    sheet.rule(_LEFT, sheet.reserve(2) + 1, _LEFT + 7 * _DAY)

    names, rings = sheet.reserve(60) + 28, sheet.reserve(84) + 42
    sheet.text(MARGIN, rings, "wins", grey=MUTED)
    for x, name, count in zip(_MIDDLES, day_abbr, wins, strict=True):
        sheet.text(x, names, name, "middle")
        sheet.text(x, rings, str(count or "·"), "middle", bold=True, grey=INK if count else MUTED)
        if count:
            sheet.add(Circle((x, rings), 20 + 7 * len(str(count)), fill=False, color=INK, lw=1.2))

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
                sheet.add(_patch(each.colour, x - _BAR // 2, top + gap, _BAR, height - gap))
        if minutes:
            sheet.text(x, top - 22, str(minutes), "middle")


def _patch(colour: int, left: int, top: int, width: int, height: int) -> Rectangle:
    lap, index = divmod(colour, len(PALETTE))
    hatch = _HATCHES[lap % len(_HATCHES)]
    return Rectangle(
        (left, top), width, height, facecolor=PALETTE[index], edgecolor="white", lw=0, hatch=hatch
    )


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
