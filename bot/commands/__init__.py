"""One file or folder for each chat command. Whatever is declared here is found by itself."""
