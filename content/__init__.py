"""Tracks, labs and lessons as TOML, with their typed model and loader."""
