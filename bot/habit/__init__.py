"""Pure rules about time and habit. Nothing here reads a clock or a database."""
