"""A scheduled digest of your stocks and ETFs."""
