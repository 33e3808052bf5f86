"""Inputs: files, folders, URLs, archives and streams, as a run of named pages."""
