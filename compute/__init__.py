"""Data sets, mathematics and plots. Only `jobs` and `results` load outside the worker."""
