"""The source of every sheet of exercises. `practice/sheet_source.py` has the format."""
