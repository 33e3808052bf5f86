"""The jobs, each with its peers' nearest and fastest known calls. To add one, list it here."""

from jobs import (
    events,
    fields,
    keys,
    links,
    programs,
    pruning,
    records,
    searches,
    tables,
    trees,
    xpaths,
)

JOBS = (
    links.LINKS,
    programs.LINKS,
    fields.PAGE,
    pruning.PRUNE,
    trees.TREE,
    searches.SELECT,
    searches.FIND_ALL,
    searches.TEXT,
    searches.WALK,
    *xpaths.JOBS,
    events.EVENTS,
    keys.KEYS,
    tables.ROWS,
    tables.CSV,
    tables.FRAME,
    tables.DATAFRAME,
    fields.CARDS,
    records.RECORDS,
    records.LONG_RECORDS,
)
