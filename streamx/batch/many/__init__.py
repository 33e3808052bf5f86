"""Jobs over many pages: in this process, on every core, or on a cluster."""
