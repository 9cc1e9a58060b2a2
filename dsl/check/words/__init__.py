"""Check an author's `words` against rules that are known to be sound.

Each entry is checked alone. One that does not fit is a mistake if this file wrote it. If it was
inherited, from a library, an extended game or the plain game under a variant, it falls away.
"""
