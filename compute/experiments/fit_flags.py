"""The flags of `/lab fit`, which are the parameters of `fit.sensor`. Loads without NumPy."""

from typing import Any, Literal, get_args

from pydantic import Field

from compute.experiments.experiment import Experiment

Method = Literal["manual", "partials", "coordinate", "sgd", "batch", "lstsq"]
METHODS: dict[Method, str] = {
    "manual": "Score the line that you give",
    "partials": "Measure the loss's slope, two ways",
    "coordinate": "Solve for w, then b, in turn",
    "sgd": "Step downhill on one random row",
    "batch": "Step downhill on all the rows",
    "lstsq": "Solve for the best line directly",
}


class FitFlags(Experiment):
    w: float = Field(0, ge=-1000, le=1000, description="The weight to start from")
    b: float = Field(0, ge=-1000, le=1000, description="The bias to start from")
    model: Literal["one", "affine"] = Field("one", description="ŷ = wx, or ŷ = wx + b")
    method: Method = Field("manual", description="How to fit")
    lr: float = Field(0.025, gt=0, le=1000, description="The learning rate of sgd and batch")
    # The data set holds this many of SGD's draws.
    steps: int = Field(40, ge=0, le=1000, description="How many updates to make")
    plot: bool = Field(False, description="Send the picture too")


# Each flag's type or its choices, as a reader of flags takes them.
FLAGS: dict[str, Any] = {
    name: get_args(field.annotation) or field.annotation
    for name, field in FitFlags.model_fields.items()
}
