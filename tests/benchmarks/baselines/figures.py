"""Pyplot figures at Margin's size. Margins are fixed, which spares pyplot a layout pass."""

from io import BytesIO

import matplotlib.pyplot as plt

plt.switch_backend("agg")


def page(title, dataset, *heights):
    """A new figure, and a cell for each height in inches."""
    total = sum(heights) + 0.9
    figure = plt.figure(figsize=(4.5, total), dpi=200)
    figure.text(0.03, 1 - 0.27 / total, title, size=13, weight="bold")
    figure.text(0.03, 0.08 / total, dataset, size=9.5)
    margins = {"left": 0.03, "right": 0.97, "top": 1 - 0.45 / total, "bottom": 0.45 / total}
    return list(figure.add_gridspec(len(heights), height_ratios=heights, hspace=0.25, **margins))


def tiles(cell, images, columns, captions, limits=(None, None), cmap="gray"):
    grid = cell.subgridspec(-(-len(images) // columns), columns, wspace=0.04, hspace=0.3)
    panels = [plt.gcf().add_subplot(grid[index]) for index in range(len(images))]
    for axes, image, caption in zip(panels, images, captions, strict=True):
        axes.imshow(image, cmap, clim=limits, interpolation="nearest")
        axes.text(0.5, -0.03, caption, size=10, ha="center", va="top", transform=axes.transAxes)
        axes.axis("off")
    return panels


def chart(cell, lines, x_label, y_label, chosen, levels=(), scale="linear"):
    axes = plt.gcf().add_subplot(cell.subgridspec(1, 2, width_ratios=(1, 7), wspace=0)[1])
    for label, (x, y) in lines.items():
        axes.plot(x, y, marker="o" if len(x) < 16 else "", ms=4, label=label)
        axes.plot(chosen, y[list(x).index(chosen)], "ko", ms=10, mfc="none")
    for label in levels:
        axes.axhline(levels[label], color="grey", ls=":", label=label)
    axes.set(xlabel=x_label, ylabel=y_label, xscale=scale, ylim=(0, None))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(axis="y")
    if len(lines) + len(levels) > 1:
        axes.legend()


def saved():
    data = BytesIO()
    plt.savefig(data, format="png", pil_kwargs={"compress_level": 1})
    plt.close()
    return data.getvalue()
