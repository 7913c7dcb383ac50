"""The sweep's part beside torch: what can be called, and what each call does."""
