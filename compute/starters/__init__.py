"""Starter notebooks, built from the Markdown in `weeks` and the cells they share in `shared`.

In that Markdown a python fence is a code cell, and `{{name}}` stands for `shared/name.md` or for
one of the values below.
"""

import json
import re
from base64 import b64encode
from importlib.resources import files

from compute.checks.catalogue import prefix
from compute.datasets.sources import ORL, PORTRAITS, USPS, Source

_FENCE = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# A cell that begins with this line is folded away in Colab; the metadata does it for Jupyter.
_FOLDED = "# @title"


def starter(lab: str, week: int) -> tuple[str, bytes]:
    """The file name and contents of a notebook that runs without Margin."""
    values = {
        "lab": lab,
        "week": str(week),
        "prefix": prefix(lab, week),
        "digit_files": _listing(USPS),
        "digit_credit": USPS.credit,
        "face_files": _listing(ORL),
        "face_credit": ORL.credit,
        "portrait_credit": PORTRAITS.credit,
    }

    def expand(text: str) -> str:
        return re.sub(r"\{\{(\w+)\}\}", lambda slot: fill(slot[1]), text)

    def fill(name: str) -> str:
        if name == "portrait_bytes":
            return _packed_portraits()
        return values.get(name) or expand(_source(f"shared/{name}.md"))

    cells = [
        _cell(number, text.strip(), code=number % 2 == 1)
        for number, text in enumerate(_FENCE.split(expand(_source(f"weeks/{lab}-{week}.md"))))
        if text.strip()
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": cells,
    }
    return f"{lab}-week{week}.ipynb", json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _cell(number: int, text: str, *, code: bool) -> dict[str, object]:
    # Plain JSON: importing nbformat and its validator would weigh on the main process.
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cell: dict[str, object] = {
        "id": f"cell-{number}",
        "cell_type": "code" if code else "markdown",
        "metadata": folded if text.startswith(_FOLDED) else {},
        "source": text,
    }
    return cell | {"execution_count": None, "outputs": []} if code else cell


def _source(path: str) -> str:
    return (files(__package__) / path).read_text(encoding="utf-8").strip()


def _listing(source: Source) -> str:
    """Python for a dictionary from each file's name to its digest and addresses."""
    return json.dumps(
        {
            file.name: {"sha256": file.sha256, "urls": [site + file.name for site in file.sites]}
            for file in source.files
        },
        indent=4,
    )


def _packed_portraits() -> str:
    return b64encode((files("compute.datasets") / "portraits.npz").read_bytes()).decode()
