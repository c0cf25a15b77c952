"""The only importers of chat libraries."""
