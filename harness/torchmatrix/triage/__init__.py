"""What a script does from release to release: `try`, `bisect` and `trace`."""
