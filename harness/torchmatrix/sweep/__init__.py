"""Generated calls, with no expectations, compared between columns (see docs/sweep.md)."""
