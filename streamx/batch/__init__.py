"""Jobs over many pages: finding them, running on them, and writing the records."""
