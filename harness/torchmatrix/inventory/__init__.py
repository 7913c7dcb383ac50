"""Which public names and parameters each release has, as the probe measured them."""
