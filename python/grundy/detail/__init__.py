"""The half of the `grundy` command that runs in CPython. Nothing here is public."""
