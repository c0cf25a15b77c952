"""Pictures, in one style made for a phone."""
