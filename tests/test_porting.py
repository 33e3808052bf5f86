"""The manual's spider gives the same records before and after its port."""

import json

import httpx
import pytest

import streamx
from support import manual
from support.site import run_site

site = pytest.fixture(run_site, name="site")
KOI8 = {"Content_Type": "text/html; charset=koi8-r"}


def product(name, price, stocks):
    variants = [{"sku": f"{name}-{at}", "stock": stock} for at, stock in enumerate(stocks)]
    return f"""<script>track()</script><script>var state = {json.dumps({"variants": variants})};
        </script><h1> {name} </h1><dl><dt>Origin<dd>Hills<dt>Price<dd>{price}</dl>
        <table><tr><td>menu</table>
        <table id=sizes><tr><th>Size<th>Grams<tr><td>Bag<td>250<tr><td>Chest<td>12,000</table>"""


def test_both_spiders_give_the_same_records(site, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    pages = {
        "/shop/": "<li class=product><a href=a>A</a><li><a href=/ad>ad</a><a rel=next href=2/>",
        "/shop/2/": "<li class=product><a href=../b>B</a>",
        "/shop/a": product("Чай", "$4.50", [0, 3]),
        "/shop/b": product("Assam", "$1,299.00", [1, 2]),
    }
    for path, page in pages.items():
        site.serve(path, page.encode("koi8-r"), **KOI8)
    spiders = manual.definitions("porting.md")
    expected = [
        {"name": "Чай", "price": 4.5, "in_stock": ["Чай-1"], "grams": [250, 12000]},
        {"name": "Assam", "price": 1299, "in_stock": ["Assam-0", "Assam-1"], "grams": [250, 12000]},
    ]
    assert list(spiders["crawl_with_parsel"](f"{site.url}/shop/")) == expected
    assert list(spiders["crawl"](f"{site.url}/shop/")) == expected


def test_the_advice_for_a_response_works_as_written(site):
    response = httpx.get(site.serve("/", "<p>Чай".encode("koi8-r"), **KOI8), trust_env=False)
    with pytest.raises(TypeError) as refusal:
        streamx.parse(response)
    document = eval(f"streamx.parse({str(refusal.value).partition(': ')[2]})")
    assert (document.text, document.base_url) == ("Чай", f"{site.url}/")
