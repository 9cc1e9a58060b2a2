"""The web table. The server alone decides; the page in static/ shows what it is told.

server -> app (routes) -> rooms (open tables) -> room (people) -> match (one game). What comes in is
read by messages.py, and what goes out is written by reports.py from what each seat knows.
"""
