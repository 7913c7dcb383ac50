"""What a script does from release to release: `try` and `bisect`."""
