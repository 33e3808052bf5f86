import pytest

from support.command import call, output, refusal

FEED = "<rss><title>It&rsquo;s R&D</title></rss>"


@pytest.mark.parametrize("jobs", [1, 2])
def test_repairs_in_all_inputs_are_summed_up_in_one_line(save, jobs):
    feeds = save("a.rss", FEED), save("b.rss", FEED)
    status, out, err = call("select", "title", "-t", "--no-source", "-j", jobs, *feeds)
    assert (status, out) == (0, "It\u2019s R&D\n" * 2)
    (line,) = err.splitlines()
    assert "4 repairs" in line and "'a.rss' at line 1, column 15" in line


def test_quiet_leaves_the_summary_out(save):
    assert output("select", "title", "-t", "-q", save("a.rss", FEED)) == "It\u2019s R&D\n"


def test_strict_says_that_only_a_repairable_fault_can_be_repaired(save):
    assert "Without --strict" in refusal("select", "a", "--strict", save("a.rss", FEED), status=1)
    message = refusal("select", "a", "--strict", save("b.xml", "<a></b>"), status=1)
    assert "mismatched-tag" in message and "--strict" not in message and "html" not in message


def test_an_unknown_entity_suggests_the_flag_that_supplies_it(save):
    document = save("a.xml", "<a>&firm;</a>")
    assert "--dtd," in refusal("select", "a", document, status=1)
    assert "a.dtd" in refusal("select", "a", document, "--dtd", "a.dtd")
    dtd = save("a.dtd", "<!ENTITY firm 'Kettle'>")
    assert output("select", "a", "-t", document, "--dtd", dtd) == "Kettle\n"


def test_a_nul_neither_splits_a_value_nor_hides_a_formula():
    page = "<?xml version='1.0'?><r><a>+&#0;cmd</a><a>&#0;=1</a><a>z</a></r>"
    words = "select", "a", "-tq"
    assert call(*words, stdin=page)[1] == "+\0cmd\n\0=1\nz\n"
    assert call(*words, "-0", stdin=page)[1] == "+\ufffdcmd\0\ufffd=1\0z\0"
    assert call(*words, "-f", "csv", stdin=page)[1].split()[1:] == ["'+\0cmd", "'\0=1", "z"]
