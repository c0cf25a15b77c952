"""Fluency drills: core results with numbers small enough to work by hand."""
