"""The jobs, each with its peers' nearest and fastest known calls. To add one, list it here."""

from jobs import events, fields, keys, links, pruning, records, searches, tables, trees

JOBS = (
    links.BY_HANDLER,
    links.BY_SELECTOR,
    trees.TREE,
    pruning.PRUNE,
    events.EVENTS,
    searches.SELECT,
    searches.FIND_ALL,
    searches.TEXT,
    keys.KEYS,
    records.RECORDS,
    tables.TABLES,
    fields.PAGE,
    fields.CARDS,
)
