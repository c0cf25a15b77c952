"""One's data in and out: export, import and deletion."""
