"""A user's own pytest suite: what it needs, running it on each build, and checking what differs."""
