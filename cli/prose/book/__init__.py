"""Checked rules go in; the rules for players come out, in English, as plain data or Markdown.

simplify.py applies the options. things.py, groups.py, amounts.py and conditions.py word
expressions, actions.py words steps, and chapters.py puts the book together. Idioms go by an
expression's shape.
"""

from cli.prose.book.chapters import book, tiebreak_in_words
from cli.prose.book.markdown import markdown

__all__ = ["book", "markdown", "tiebreak_in_words"]
