"""One file or folder for each chat command. Whatever is declared here is found by itself.

`text` and `files` answer what is no command. `choosing`, `held` and `paging` are shared.
"""
