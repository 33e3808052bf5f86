from support.command import call, records

BOOKS = """<meta charset=utf-8><div class=nav><a href=/>首页</a><a href=/a>关于</a></div><ul>
<li class=book><h2><a href=/b/1>红楼梦</a></h2><i class=author>曹雪芹</i><b class=price>¥59.70</b>
<li class=book><h2><a href=/b/2>西游记</a></h2><i class=author>吴承恩</i><b class=price>¥47.20</b>
<li class=ad><a href=/x>广告</a>
<li class=book><h2><a href=/b/3>三国演义</a></h2><b class=price>¥39.50</b></ul>"""


def test_learnt_rules_extract_the_records(save):
    save("books.html", BOOKS)
    status, out, err = call("learn", "books.html", "-o", "rules.yaml")
    assert (status, out) == (0, "")
    assert "Found 3 records" in err and "红楼梦" in err
    assert records("extract", "rules.yaml", "books.html") == [
        {"title": "红楼梦", "url": "/b/1", "author": "曹雪芹", "price": 59.7},
        {"title": "西游记", "url": "/b/2", "author": "吴承恩", "price": 47.2},
        {"title": "三国演义", "url": "/b/3", "author": None, "price": 39.5},
    ]
