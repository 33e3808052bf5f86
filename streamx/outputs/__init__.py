"""Outputs: records as JSON, CSV, YAML, XML, SQLite or Parquet, written as they come."""
