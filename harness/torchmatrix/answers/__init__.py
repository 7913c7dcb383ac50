"""Answers that only read what was measured: `since`, `explain`, `diff` and its scan."""
