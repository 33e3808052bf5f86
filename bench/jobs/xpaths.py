"""Build the tree, then evaluate one XPath expression. Each kind of expression is a job."""

from typing import Any

from lxml import etree

from forms import BYTES
from jobs.model import Call, Job
from jobs.trees import lxml_tree, streamx_tree, turbohtml_tree

EXPRESSIONS = {
    "attributes": "//a/@href",
    "nested descendants": "//div//a",
    "attribute test": "//meta[@name='description']/@content",
    "substring": "//*[contains(@class, 'nav')]",
    "position": "//li[last()]",
    "siblings": "//h2/following-sibling::*[1]",
    "ancestors": "//img/ancestor::div[1]",
    "union": "//h1 | //h2 | //h3",
    "texts": "//p//text()",
    "count by text": "count(//a[normalize-space() = 'Home'])",
}


def same_answer(theirs: Any, ours: Any) -> bool:
    if not isinstance(ours, list):
        return theirs == ours
    names = [getattr(each, "name", each) for each in ours]
    return [getattr(each, "tag", each) for each in theirs] == names


def job(kind: str, path: str) -> Job:
    compiled = etree.XPath(path, smart_strings=False)
    return Job(
        f"XPath: {kind}",
        ours={"Node.xpath": Call(lambda page: streamx_tree(page).xpath(path))},
        exact={"turbohtml": Call(lambda page: turbohtml_tree(page).xpath(path), same_answer)},
        others={"lxml": Call(lambda page: compiled(lxml_tree(page)), same_answer)},
        forms=(BYTES,),
    )


JOBS = tuple(job(kind, path) for kind, path in EXPRESSIONS.items())
