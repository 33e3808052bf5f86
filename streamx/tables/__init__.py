"""Whole tables with headers, links and numbers, for `streamx table` and `read_html`.

The rows come from the ready-made handler set `tables`.
"""
