import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from streamx import StreamxError
from streamx.search import StoreError, find
from streamx.search.tables import own_tables
from support.command import output, refusal, start, wait_until
from support.records import sql, store
from support.warc import archive, response

VERSION_1 = """
PRAGMA application_id = 0x73746D78; PRAGMA user_version = 1;
CREATE TABLE streamx_tables (name TEXT PRIMARY KEY COLLATE NOCASE, source TEXT);
INSERT INTO streamx_tables VALUES ('records', 'source');
CREATE TABLE "records" ("source" TEXT, "name", "streamx_id", "rowid");
CREATE INDEX "streamx_source_of_records" ON "records" ("source");
INSERT INTO records VALUES ('page', '绿茶', 'a', 'b'), ('other', '红茶', 'a', 'b');
CREATE VIEW mine AS SELECT name FROM records"""


def names(words):
    return sorted(hit.record["name"] for hit in find("s.db", words, limit=10**6))


def save_table(name, *rows):
    Path(name).write_text("<table><tr><th>name" + "".join(f"<tr><td>{r}" for r in rows), "utf-8")
    return name


def files():
    return {name: Path(name).read_bytes() for name in os.listdir()}


def indexed_terms():
    return sql(
        "CREATE VIRTUAL TABLE temp.v USING fts5vocab(main, streamx_records_words, row);"
        "SELECT term, doc FROM v"
    )


def test_a_page_that_is_read_again_leaves_nothing_of_its_old_records():
    store([{"name": "红茶"}], "other")
    before = indexed_terms()
    store([{"name": "绿茶 old"}])
    store([{"name": "白茶"}])
    assert (names("茶"), names("old")) == (["白茶", "红茶"], [])
    store([{"name": "红茶"}])
    assert indexed_terms() == [(term, 2) for term, _ in before]


def test_a_page_that_one_run_reads_twice_is_stored_once():
    output("table", save_table("a.html", "tea", "tea"), "./a.html", ".", "-o", "s.db")
    assert names("tea") == ["tea", "tea"]


def test_different_captures_of_a_url_in_one_archive_are_all_kept():
    pages = [Path(save_table("a.html", name)).read_bytes() for name in ("tea 1", "tea 2", "tea 1")]
    Path("a.warc").write_bytes(archive(*(response("http://shop.example/", p) for p in pages)))
    for _ in range(2):
        output("table", "a.warc", "-o", "s.db")
        assert names("tea") == ["tea 1", "tea 2"]


def test_whole_pages_are_readable_at_once_and_a_waiting_writer_blocks_nobody():
    with start("table", save_table("a.html", "tea"), "-", "-o", "s.db") as writer:
        writer.stdin.write(b"<table><tr><th>name<tr><td>half tea</table>")
        writer.stdin.flush()
        wait_until(lambda: os.path.exists("s.db") and names("tea"))
        store([{"name": "more tea"}])
        writer.kill()
    assert names("tea") == ["more tea", "tea"]
    assert sorted(os.listdir()) == ["a.html", "s.db"]


def test_a_reader_keeps_its_view_and_does_not_hold_up_the_writer():
    store([{"name": "old"}])
    with closing(sqlite3.connect("s.db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        assert reader.execute("SELECT name FROM records").fetchall() == [("old",)]
        store([{"name": "new"}])
        assert reader.execute("SELECT name FROM records").fetchall() == [("old",)]
        assert names("new") == ["new"]


def test_a_writer_killed_inside_a_transaction_leaves_every_page_whole():
    output("table", save_table("a.html", "old a"), save_table("b.html", "old b"), "-o", "s.db")
    save_table("a.html", "new a")
    save_table("b.html", *[f"new b {'x' * 2000}"] * 4000)
    with start("table", "a.html", "b.html", "-", "-o", "s.db") as writer:
        # A log of this size holds a part of the second page, which has overflowed the cache.
        wait_until(lambda: os.path.exists("s.db-wal") and os.path.getsize("s.db-wal") > 500_000)
        writer.kill()
    assert names("a") == ["new a"]
    assert (len(names("old b")), len(names("new b"))) in [(1, 0), (0, 4000)]
    assert sql("SELECT count(*) FROM records") == [(1 + len(names("b")),)]
    assert sql("PRAGMA integrity_check") == [("ok",)]
    output("table", save_table("b.html", "last b"), "-o", "s.db")
    assert names("b") == ["last b"]


def test_a_table_that_another_writer_has_just_made_is_not_taken_for_a_strangers(monkeypatch):
    def list_and_be_overtaken(database):
        monkeypatch.setattr("streamx.search.writer.own_tables", own_tables)
        listed = own_tables(database)
        store([{"name": "first tea"}], "first")
        return listed

    store([], table="other")
    monkeypatch.setattr("streamx.search.writer.own_tables", list_and_be_overtaken)
    store([{"name": "later tea"}], "later")
    assert names("tea") == ["first tea", "later tea"]


@pytest.mark.parametrize("attempt", range(5))
def test_writers_and_readers_may_all_start_at_once(attempt):
    Path("s.db").touch()

    def work(number):
        store([{"name": f"tea {number}"}] * 3, str(number))
        return len(names("tea")) % 3

    with ThreadPoolExecutor(6) as threads:
        assert not any(threads.map(work, range(12)))
    assert len(names("tea")) == 36


@pytest.mark.parametrize("first_use", [lambda: names("茶"), lambda: store([], "none")])
def test_a_file_of_version_1_is_brought_up_to_date(first_use):
    sql(VERSION_1)
    first_use()
    assert sql("PRAGMA user_version") == [(3,)]
    assert find("s.db", "绿")[0].record == {"name": "绿茶", "streamx_id_": "a", "rowid": "b"}
    store([{"name": "白茶", "streamx_id": "c", "rowid": "d"}])
    assert names("茶") == ["白茶", "红茶"]
    assert sql("SELECT streamx_id_ FROM records") == [("a",), ("c",)]
    assert sql("SELECT * FROM mine") == [("红茶",), ("白茶",)]


def newer():
    store([{"name": "tea"}])
    sql("PRAGMA user_version = 4")


def foreign_with_a_log():
    with closing(sqlite3.connect("live.db", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE records (name)")
        for suffix in ("", "-wal"):
            shutil.copy(f"live.db{suffix}", f"s.db{suffix}")


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (newer, "A newer streamx made 's.db': its format is 4"),
        (lambda: sql("CREATE TABLE records (name)"), "not a database that streamx made"),
        (foreign_with_a_log, "not a database that streamx made"),
        (lambda: Path("s.db").write_text("notes " * 500), "not a database that streamx made"),
        (lambda: Path("s.db").write_text("x"), "not a database that streamx made"),
    ],
)
def test_a_file_that_is_not_for_this_version_is_refused_untouched(make, said):
    make()
    before = files()
    for use in (lambda: names("tea"), lambda: store([{"name": "tea"}])):
        with pytest.raises(StoreError, match=said):
            use()
    assert files() == before


@pytest.mark.parametrize(
    ("table", "script"),
    [("records", "DROP TABLE records; CREATE TABLE records (x)"), ("MINE", "SELECT 1")],
)
def test_someone_elses_table_is_refused_before_the_file_is_upgraded(table, script):
    sql(f"{VERSION_1}; {script}")
    before = files()
    said = refusal("table", "-o", "s.db", "--table", table, status=1)
    assert (f"did not make the table {table!r}" in said, files()) == (True, before)


def test_a_damaged_file_is_named():
    store([{"name": "tea"}])
    os.truncate("s.db", 5000)
    for use in (lambda: names("tea"), lambda: store([])):
        with pytest.raises(StreamxError, match=r"'s\.db'.*malformed"):
            use()


def test_search_follows_what_the_owner_does_with_sql():
    store([{"name": f"tea {n}", "tags": ["x"]} for n in range(300)])
    sql("DELETE FROM records WHERE name != 'tea 299'; VACUUM; UPDATE records SET tags = 'none'")
    assert [hit.record for hit in find("s.db", "tea")] == [{"name": "tea 299", "tags": "none"}]
    store([{"name": "pot"}], "other")
    assert ("298", 1) not in indexed_terms()
    assert ("299", 1) in indexed_terms()
    sql("ALTER TABLE records RENAME TO kept")
    assert names("tea") == []
    store([{"name": "new tea"}])
    assert (names("tea"), sql("SELECT count(*) FROM kept")) == (["new tea"], [(2,)])


def test_a_store_that_may_not_be_written_is_searched_without_a_log(monkeypatch):
    store([{"name": "tea"}])
    os.utime(".", (0, 0))
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions would not stop root.
    assert (names("tea"), os.stat(".").st_mtime) == (["tea"], 0)
    sql(VERSION_1, "old.db")
    with pytest.raises(StoreError, match="no index yet"):
        find("old.db", "茶")


def test_a_files_name_is_not_read_as_a_uri():
    store([{"name": "tea"}], path="a?mode=memory #%41 茶.db")
    assert find("a?mode=memory #%41 茶.db", "tea")
    assert os.listdir() == ["a?mode=memory #%41 茶.db"]
