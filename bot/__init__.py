"""Margin: the application."""
