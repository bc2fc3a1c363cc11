"""What the text of a Python file says about its names, for every reader of the rules."""
