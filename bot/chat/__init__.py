"""The vocabulary that commands and platforms share, and the router between them."""
