"""The web table. The server alone decides; the page in static/ shows what it is told.

server -> app (routes) -> rooms (open tables) -> room (people) -> match (one game). What comes in is
read by messages.py. What goes out is sent by telling.py, and written by reports.py from what each
seat knows, in the `Voice` of each client's language.
"""
