"""Reads tables as people save them. `reader.read_table` shows the order of the steps."""
