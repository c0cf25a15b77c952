"""The labs' experiments. `catalog`, `experiment`, `report` and `entry` load without NumPy."""
