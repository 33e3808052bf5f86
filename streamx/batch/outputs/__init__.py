"""Outputs: records as JSON, CSV, YAML, XML or Parquet, written as they come."""
