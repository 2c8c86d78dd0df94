"""The demo's market of fictional companies. Internal."""
