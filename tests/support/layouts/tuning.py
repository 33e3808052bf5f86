"""The layouts that the learner was tuned on."""

from support.layouts.site import Layout

LAYOUTS = [
    Layout(
        "table",
        "<table id=stock><thead><tr><th>Name<th>SKU<th>Price<th>Units</thead>@@</table>",
        '<tr><td><a href="{url}">{title}</a><td>{sku}<td>{price}<td>{count}',
    ),
    Layout(
        "table, headed by td, with empty cells",
        "<table><tr><td><b>Name</b><td><b>City</b><td><b>Zip</b><td><b>Phone</b>@@</table>",
        "<tr class=~odd|even~><td>{person}<td>[[{city}]]<td>{zip}<td>[[{phone}]]",
    ),
    Layout(
        "table with advertisement rows",
        "<table class=data><tr><th>Firm<th>Founded<th>Value@@<tr><td colspan=2>Total<td>9</table>",
        "<tr><th>{company}<td>{year}<td>{euros}",
        between='<tr><td colspan=3><a href="//x.test/{n}">{title}</a>',
    ),
    Layout(
        "table inside a layout table",
        "<table><tr><td><a href=/>Home</a><br><a href=/a>About</a><td><table>@@</table></table>",
        '<tr><td><font size=2>{dmy}</font><td><a href="{url}"><b>{title}</b></a><td>{person}',
    ),
    Layout(
        "two rows for each record",
        "<table class=items>@@<tr><td><td><a class=more href=/2>More</a></table>",
        '<tr class=thing id={n}><td class=rank>{count2}.<td><a class=story href="{url}">{title}</a>'
        '<tr><td><td class=sub><span class=score>{count} points</span> by <a class=user href="/u/'
        '{n}">{person}</a><tr class=spacer>',
    ),
    Layout(
        "cards",
        "<div class=products>@@</div>",
        '<div class="product post-{n}"><a href="{url}"><img src="{image}" alt="{title}"></a><h3 cla'
        'ss=product__title><a href="{url}">{title}</a></h3><span class=price>{price}</span>[[<span '
        "class=rating>{rating}</span>]]<button>Add to basket</button></div>",
    ),
    Layout(
        "cards in rows",
        "<div class=container>@@</div>",
        '<div class=col-md-4><div class="card mb-4"><img class=card-img-top src="{image}"><div clas'
        "s=card-body><h5 class=card-title>{title}</h5><p class=card-text>{summary}</p>[[<small cla"
        "ss=text-muted>{day}</small>]]</div></div></div>",
        row="<div class=row>@@</div>",
    ),
    Layout(
        "cards in table cells",
        "<table>@@</table>",
        '<td><a href="{url}"><img src="{image}"></a><br><b>{title}</b><br><i>{price}</i>',
        row="<tr>@@",
    ),
    Layout(
        "cards with sponsored twins",
        "<ul class=results>@@</ul>",
        '<li class=result><h2><a href="{url}">{title}</a></h2><p class=snippet>{summary}</p></li>',
        between='<li class="result sponsored"><h2><a href="{url}">{title}</a></h2><p class=snippet>'
        "{summary}</p></li>",
    ),
    Layout(
        "twins that only a badge marks",
        "<div class=feed>@@</div>",
        '<div class=entry><a class=headline href="{url}">{title}</a><span class=by>{person}</span>'
        "</div>",
        between='<div class=entry><a class=headline href="{url}">{title}</a><span class=by>{company'
        "}</span><span class=flag>Sponsored</span></div>",
    ),
    Layout(
        "old and new prices",
        "<ol class=grid>@@</ol>",
        '<li class="tile ~|featured~"><h4>{title}</h4>[[<span class="price old">{price2}</span>]]'
        "<span class=price>{price}</span><p class=~in-stock|sold-out~>{stock}</p></li>",
    ),
    Layout(
        "utility classes",
        '<div class="grid grid-cols-3 gap-4">@@</div>',
        '<div class="rounded-lg p-4 md:p-6"><a class="block" href="{url}"><p class="text-lg font-bo'
        'ld">{title}</p></a>[[<p class="text-sm text-gray-500">{company}</p>]]<p class="text-sm mt-'
        '2">{price}</p></div>',
    ),
    Layout(
        "generated classes",
        '<div class="css-%list%">@@</div>',
        '<div class="css-%card%"><div class="css-%a%"><a href="{url}">{title}</a></div>[[<div class'
        '="css-%b%">{company}</div>]]<div class="css-%c%">{city}</div><div class="css-%d%">{price}'
        "</div></div>",
        between='<div class="css-%ad%"><iframe src="//x.test"></iframe><span>{title}</span></div>',
    ),
    Layout(
        "classes generated for each page",
        '<section class="x%list%">@@</section>',
        '<div class="x%card%"><h3 class="x%a%">{title}</h3><span class="x%b%">{person}</span>[[<spa'
        'n class="x%c%">{date}</span>]]<span class="x%d%">{price}</span></div>',
        are_classes_per_page=True,
    ),
    Layout(
        "CSS modules, rebuilt for each page",
        '<div class="List_root__%list%">@@</div>',
        '<div class="Job_card__%a%"><div class="Job_title__%b%">{title}</div>[[<div class="Job_firm'
        '__%c%">{company}</div>]][[<div class="Job_place__%d%">{city}</div>]]</div>',
        are_classes_per_page=True,
    ),
    Layout("dt and dd", "<dl>@@</dl>", "<dt>{title}</dt><dd>{summary}</dd>"),
    Layout(
        "dt with several dd",
        "<dl class=papers>@@</dl>",
        '<dt><a href="{url}">{title}</a><dd class=authors>{person}[[<dd class=abstract>{summary}]]'
        "<dd class=when>{day}",
        between="<div class=ad-slot>{title}</div>",
    ),
    Layout(
        "a dl in each record",
        "<div>@@</div>",
        "<section><h2>{company}</h2><dl>[[<dt>Contact<dd>{person}]][[<dt>City<dd>{city}]]<dt>Staff"
        "<dd>{count}[[<dt>Phone<dd>{phone}]]</dl></section>",
    ),
    Layout(
        "headings and paragraphs",
        "<div class=content><p>All our news.</p>@@<div class=end><a href=/old>Older</a></div></div>",
        '<h3><a href="{url}">{title}</a></h3><p class=date>{day}</p><p>{summary}</p><hr>',
    ),
    Layout(
        "links and loose text",
        "<div>@@</div>",
        '<a href="{url}">{title}</a> {date}<br>',
    ),
    Layout(
        "blog with tags",
        "<main>@@</main>",
        '<article class="post category-~a|b|c~"><header><h2><a href="{url}">{title}</a></h2><time'
        ' datetime="{date}">a while ago</time> <span class=byline>by {person}</span></header><p>{su'
        'mmary}</p>[[<div class=tags>((<a href="/tag/{tag}">{tag}</a>))</div>]]</article>',
    ),
    Layout(
        "no classes, an optional middle",
        "<ul>@@</ul>",
        "<li><span>{title}</span>[[<span>{price}</span>]]<span>{date}</span></li>",
        between='<li><a href="//x.test/{n}"><img src="{image}">{word}</a></li>',
    ),
    Layout(
        "labels in bold",
        "<div class=staff>@@</div>",
        "<div><h3>{person}</h3>[[<p><b>Office:</b> {city}</p>]][[<p><b>Phone:</b> {phone}</p>]]<p>"
        "<b>Since:</b> {year}</p></div>",
    ),
    Layout(
        "microdata",
        "<div>@@</div>",
        "<div itemscope><span itemprop=name>{title}</span>[[<span itemprop=brand>{company}</span>]]"
        '<span>$<span itemprop=price>{amount}</span></span><meta itemprop=sku content="{sku}"></div>',
    ),
    Layout(
        "sections with separators",
        "<div class=events>@@</div>",
        "<li><strong>{title}</strong><small>{city} | {day} | {price}</small></li>",
        row="<h2>Week</h2><ul>@@</ul>",
    ),
    Layout(
        "whole card is a link",
        "<div class=wall>@@</div>",
        '<a class=tile href="{url}"><img src="/blank.gif" data-src="{image}"><span>{title}[[ <em cl'
        "ass=new>{word}</em>]]</span><b>{euros}</b></a>",
    ),
    Layout(
        "Chinese news list",
        "<div class=list_box><ul>@@</ul></div>",
        '<li><span>[{date}]</span><a href="{url}" title="{title}" target=_blank>{title}</a></li>',
        between="<li class=line></li>",
        is_chinese=True,
    ),
    Layout(
        "Chinese table",
        "<table class=tb><tr class=hd><td>课程<td>教师<td>地点<td>学分<td>日期@@</table>",
        "<tr><td>{title}<td>{person}<td>{city}<td>{rating}<td>{day}",
        is_chinese=True,
    ),
    Layout(
        "Chinese labels in one text",
        "<div class=books>@@</div>",
        '<div class=bk><h4><a href="{url}">{title}</a></h4><p>作者：{person} [[出版社：{company} ]]'
        "定价：{price}</p></div>",
        between="<div class=bk><a href=//x.test>{title}</a><i>广告</i></div>",
        is_chinese=True,
    ),
    Layout(
        "Chinese shop",
        "<ul class='gl-warp clearfix'>@@</ul>",
        '<li class=gl-item><div class=p-img><img data-original="{image}"></div><div class=p-price>'
        '<em>¥</em><i>{amount}</i></div><div class=p-name><a href="{url}">{title}</a></div>[[<div c'
        "lass=p-commit><a>{count}</a>条评价</div>]]<div class=p-shop><span>{company}</span></div></li>",
        is_chinese=True,
    ),
    Layout(
        "forum threads",
        "<table id=threads><thead><tr><th colspan=2>Thread<th>Replies<th>Last</thead>@@</table>",
        '<tbody id=thread_{n}><tr><td class=icn><img src=/i.gif><th class=~new|common|lock~><a class=xst href="{url}">{title}</a>[[<img src=/hot.gif alt=hot>]]<td class=num><a href="/r/{n}">{count}</a><em>{count2}</em><td class=by><cite><a href="/u/{n}">{person}</a></cite><em>{date}</em></tbody>',
    ),
    Layout(
        "search results with highlights",
        "<div id=results>@@</div>",
        '<div class="g"><div class=r><a href="{url}"><h3>{title}</h3></a></div><div class=s>[[<span class=f>{day} — </span>]]<span class=st>{summary}</span></div></div>',
        between='<div class="g related-questions"><h2>People also ask</h2><div>{title}</div><div>{title2}</div></div>',
    ),
    Layout(
        "grid of divs as a table",
        "<div class=tbl><div class='tr head'><div class=td>Name</div><div class=td>Town</div><div class=td>Score</div></div>@@</div>",
        "<div class=tr><div class=td>{person}</div><div class=td>{city}</div><div class=td>{count}</div></div>",
    ),
    Layout(
        "icons tell the parts",
        "<div class=list-group>@@</div>",
        '<div class=list-group-item><h5>{title}</h5><ul class=list-inline>[[<li><i class="fa fa-user"></i> {person}</li>]][[<li><i class="fa fa-map-marker"></i> {city}</li>]][[<li><i class="fa fa-building"></i> {company}</li>]]<li><i class="fa fa-clock"></i> {date}</li></ul></div>',
    ),
    Layout(
        "title linked only sometimes",
        "<table class=wikitable><tr><th>Year<th>Title<th>Director<th>Notes@@</table>",
        '<tr><td>{year}<td><i>~{title}|<a href="/wiki/{n}">{title}</a>~</i><td>~{person}|<a href="/wiki/{n}">{person}</a>~<td>[[{summary}]]',
    ),
    Layout(
        "sale prices in del and ins",
        "<ul class=products>@@</ul>",
        '<li class="product type-product ~instock|outofstock~ product_cat-~a|b|c~"><a href="{url}" class=link>[[<span class=onsale>Sale!</span>]]<img src="{image}"><h2>{title}</h2><span class=price>~<span class=amount>{price}</span>|<del><span class=amount>{price2}</span></del> <ins><span class=amount>{price}</span></ins>~</span></a></li>',
    ),
    Layout(
        "questions in details",
        "<div class=faq>@@</div>",
        "<details><summary>{title}</summary><div><p>{summary}</p></div></details>",
    ),
    Layout(
        "labels and loose values",
        "<div class=dir>@@</div>",
        "<p><strong>{company}</strong><br><b>Contact:</b> {person}<br>[[<b>Tel:</b> {phone}<br>]]<b>Town:</b> {city}</p>",
    ),
    Layout(
        "a table for each record",
        "<div class=article>@@</div>",
        '<table width=100%><tr class=item><td><a href="{url}"><img src="{image}"></a><td><div class=pl2><a href="{url}">{title}</a></div><p class=pl>{person} / {company} / {date} / {price}</p>[[<p class=quote><span class=inq>{summary}</span></p>]]</table><p class=ul></p>',
        is_chinese=True,
    ),
    Layout(
        "quotations with tags",
        "<div class=col-md-8>@@</div>",
        '<div class=quote><span class=text>{summary}</span><span>by <small class=author>{person}</small> <a href="{url}">(about)</a></span><div class=tags>Tags: ((<a class=tag href="/tag/{tag}">{tag}</a>))</div></div>',
    ),
    Layout(
        "test ids and deep wrappers",
        '<div class="sc-%l%">@@</div>',
        '<div class="sc-%a% %b%"><div><div><div data-testid=card-title>{title}</div></div><div>[[<div><span data-testid=review-score>{rating}</span></div>]]<div><span data-testid=price>{euros}</span></div></div></div></div>',
        are_classes_per_page=True,
    ),
    Layout(
        "links told apart by their targets",
        "<ol>@@</ol>",
        '<li><a href="{url}">{title}</a> [[<a href="/author/{n}">{person}</a>]] <a href="/place/{n}">{city}</a> ({year})</li>',
    ),
    Layout(
        "Chinese jobs",
        "<div class=dw_table><div class='el title'><span class=t1>职位名</span><span class=t2>公司名</span><span class=t3>地点</span><span class=t5>时间</span></div>@@</div>",
        '<div class=el><p class="t1 ~|tg1~"><input type=checkbox value={n}><span><a href="{url}">{title}</a></span></p><span class=t2><a href="/co/{n}">{company}</a></span><span class=t3>{city}</span><span class=t5>{date}</span></div>',
        is_chinese=True,
    ),
    Layout(
        "flat siblings with rules",
        "<div id=log>@@</div>",
        "<h4>{version}</h4><small>{day}</small>[[<blockquote>{title}</blockquote>]]<div>{summary}</div><hr>",
        between='<ins class=adsbygoogle></ins><div><a href="//x.test/{n}" rel=sponsored>{title}</a></div>',
    ),
    Layout(
        "optional picture column",
        "<div class=news>@@</div>",
        '<div class="media ~|has-pic~">[[<div><img src="{image}"></div>]]<div><h4><a href="{url}">{title}</a></h4><p>{summary}</p><p><span>来源：{company}</span><span>时间：{date}</span>[[<span>阅读：{count}</span>]]</p></div></div>',
        is_chinese=True,
    ),
    Layout(
        "cells of label and value",
        "<div>@@</div>",
        "<div class=flat><a href='{url}'>{title}</a><div class=facts><div><span>Rooms</span><span>{count}</span></div>[[<div><span>Built</span><span>{year}</span></div>]]<div><span>Rent</span><span>{euros}</span></div></div></div>",
    ),
]
