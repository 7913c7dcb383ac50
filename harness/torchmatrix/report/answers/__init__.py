"""The answers of `try`, `bisect`, `trace`, `explain`, `since` and `diff`, as text, Markdown and JSON."""

from enum import StrEnum


class AnswerFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"
