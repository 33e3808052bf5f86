"""The three ways to write rules: rule files, record classes and crawler configurations."""
