"""Keeping the password in a URL out of everything that is saved."""

from urllib.parse import unquote, urlsplit, urlunsplit


def split_login(address: str) -> tuple[str, tuple[str, str] | None]:
    """The address without its user and password, and those two."""
    parts = urlsplit(address)
    if "@" not in parts.netloc:
        return address, None
    bare = urlunsplit(parts._replace(netloc=parts.netloc.rpartition("@")[2]))
    return bare, (unquote(parts.username or ""), unquote(parts.password or ""))
