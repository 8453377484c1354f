"""The parts of the pages that are too long for a page script."""
