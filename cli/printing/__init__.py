"""Checked rules go in; a print-and-play set comes out, as a PDF or as sheets of cards in PNG.

cards.py, pieces.py and rules.py say what is printed, as plain data. job.py lays that out on sheets.
typesetting.py hands it to the Typst programs in `templates`, which draw it and make the text fit.
An author's text travels only as strings in JSON, so none of it is ever read as markup.
"""
