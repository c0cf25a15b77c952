"""A person's data as a value, and the files that it travels in. Pure."""
