"""Unasked messages: what is due, what each says, and claiming, pacing and sending it."""
