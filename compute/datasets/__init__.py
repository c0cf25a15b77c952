"""The labs' data. `sources` and `download` load without NumPy; the rest belongs to the worker."""
