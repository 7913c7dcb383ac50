"""What a project's own files declare. Nothing is run."""
