"""Card lists, as designers keep them in spreadsheets, to cards that could be written inline.

`csv_rows` and `workbook` give rows. `table` finds the headings and the rows that are cards, and
makes `columns` of them. `card_list` gives each column its role, and `inline` puts the cards into
the rules. Every cell keeps its place, so that a later stage can point at it.
"""
