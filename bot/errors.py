class OperatorError(Exception):
    """Margin cannot go on. The text tells whoever runs it how to mend that, and holds no token."""
