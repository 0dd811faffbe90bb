"""Teaches Numba the objects and lists of `layout`, so that the rules can be ordinary Python."""
