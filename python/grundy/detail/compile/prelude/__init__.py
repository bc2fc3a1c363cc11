"""Parts of the standard library, in the Python that the translator compiles.

These files are read, not imported, and share one namespace.
`module_name` stands for the function `name` of a module, and
`family_name` for a method (see methods.FAMILIES). To raise NotImplementedError("...") refuses the
rules; to raise anything else leaves the position to CPython.
"""
