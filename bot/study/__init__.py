"""Where a person stands and what lies ahead of them, for commands and unasked messages alike."""
