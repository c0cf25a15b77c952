"""Data sets, mathematics and plots. Whatever the bot imports from here loads no NumPy."""
