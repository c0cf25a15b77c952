"""The results that each week accepts. `compute.labs.catalog` names these functions."""
