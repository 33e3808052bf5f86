"""The layouts that the learner was tuned on."""

# ruff: noqa: E501, RUF001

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
    Layout(
        "responsive table with cell labels",
        "<div class=table-responsive><table class='table table-striped'><thead><tr><th>Order<th>Customer<th>Placed<th>Total<th></thead>@@</table></div>",
        '<tr><td data-label=Order><a href="{url}">{sku}</a><td data-label=Customer>{person}<td data-label=Placed>{dmy}<td data-label=Total class=text-end>{price}<td><a class="btn btn-sm" href="#">Edit</a>',
    ),
    Layout(
        "table with a heading row between groups",
        "<table border=1><tr><th>Time<th>Talk<th>Speaker<th>Room@@</table>",
        "<tr><td>{time}<td>{title}<td>[[{person}]]<td>{word}",
        between="<tr bgcolor=#eee><th colspan=4>{day}",
    ),
    Layout(
        "league table with flags",
        "<table class=standings><thead><tr><th>Club<th>Played<th>Won<th>Points</thead><tbody>@@</table>",
        '<tr class="~promotion|mid|relegation~"><td class=club><img src="{image}"> <a href="{url}">{company}</a><td class=n>{count}<td class=n>{count2}<td class="n pts"><strong>{count3}</strong>',
    ),
    Layout(
        "folder index in pre",
        "<pre><a href='?C=N'>Name</a>   <a href='?C=M'>Last modified</a><hr>@@<hr></pre>",
        '<img src=/icons/text.gif alt="[TXT]"> <a href="{url}">{sku}</a>      {date}',
    ),
    Layout(
        "repository list",
        "<div class=Box>@@</div>",
        '<article class=Box-row><h2 class="h3 lh-condensed"><a href="{url}">{title}</a></h2>[[<p class="col-9 color-fg-muted my-1">{summary}</p>]]<div class="f6 mt-2">[[<span class="d-inline-block mr-3"><span class=repo-language-color></span><span itemprop=programmingLanguage>{word}</span></span>]]<a class="Link--muted d-inline-block mr-3" href="/s/{n}"><svg class=octicon-star></svg> {count}</a><a class="Link--muted d-inline-block mr-3" href="/f/{n}"><svg class=octicon-fork></svg> {count2}</a></div></article>',
    ),
    Layout(
        "questions with vote boxes",
        "<div id=questions>@@</div>",
        '<div class=s-post-summary id=q{n}><div class=stats><div class=stats-item><span class=number>{count}</span><span class=unit>votes</span></div><div class="stats-item ~|has-answers~"><span class=number>{count2}</span><span class=unit>answers</span></div></div><div class=content><h3><a href="{url}">{title}</a></h3><div class=excerpt>{summary}</div><ul class=tag-list>((<li><a class=post-tag href="/t/{tag}">{tag}</a></li>))</ul><div class=user-card><a href="/u/{n}">{person}</a></div></div></div>',
        between="<div class=js-zone-container><div id=dfp-{n}></div><button>Report this ad</button></div>",
    ),
    Layout(
        "property cards with a banner",
        "<ul data-cy=listing>@@</ul>",
        '<li><article class="_%a% _%b%"><picture><source srcset="{image}.webp"><img src="{image}"></picture><div class="_%c%"><p class="_%d%">{euros}</p><a class="_%e%" href="{url}">{title}</a><address>{city}</address>[[<p class="_%f%">{company}</p>]]</div></article></li>',
        between='<li><div class="_%g%"><p>Get a mortgage</p><a href="//x.test/{n}">{title}</a></div></li>',
    ),
    Layout(
        "emotion classes for each page",
        '<div class="MuiGrid-root css-%l%">@@</div>',
        '<div class="MuiGrid-root MuiGrid-item css-%a%"><div class="MuiPaper-root MuiCard-root css-%b%"><div class="MuiCardContent-root css-%c%"><h6 class="MuiTypography-root MuiTypography-h6 css-%d%">{title}</h6><p class="MuiTypography-root MuiTypography-body2 css-%e%">{summary}</p>[[<span class="MuiChip-label css-%f%">{word}</span>]]<p class="MuiTypography-root MuiTypography-body1 css-%g%">{price}</p></div></div></div>',
        are_classes_per_page=True,
    ),
    Layout(
        "custom elements",
        "<app-list _ngcontent-c1>@@</app-list>",
        '<app-row _ngcontent-c2 class=ng-star-inserted><mat-card><mat-card-title>{title}</mat-card-title>[[<mat-card-subtitle>{person}</mat-card-subtitle>]]<mat-card-content>{summary}</mat-card-content><a mat-button href="{url}">Open</a></mat-card></app-row><!---->',
    ),
    Layout(
        "glossary with wrapped pairs",
        "<dl class=glossary>@@</dl>",
        "<div><dt><dfn>{title}</dfn>[[ <abbr>{sku}</abbr>]]</dt><dd>{summary}</dd></div>",
    ),
    Layout(
        "dates as terms",
        "<dl class=whatsnew>@@</dl>",
        '<dt>{day}</dt><dd>[[<span class=cat>{word}</span>]]<a href="{url}">{title}</a></dd>',
        is_chinese=True,
    ),
    Layout(
        "a dl as a Chinese card",
        "<div class=doctors>@@</div>",
        '<dl class=clearfix><dt><a href="{url}"><img src="{image}"></a></dt><dd><h3>{person}</h3></dd><dd>医院：{company}</dd>[[<dd>擅长：{summary}</dd>]]<dd>城市：{city}</dd></dl>',
        between='<dl class=gg><dd><a href="//x.test/{n}"><img src="{image}"></a></dd></dl>',
        is_chinese=True,
    ),
    Layout(
        "Chinese notices in nested tables",
        "<table width=760><tr><td valign=top>@@</table>",
        '<table width=100% cellspacing=0><tr><td width=12><img src=/dot.gif><td align=left><a href="{url}" class=c{n}>{title}</a>[[<img src=/new.gif>]]<td width=80><span class=timestyle>{date}&nbsp;</span><tr><td colspan=3 height=1></table>',
        is_chinese=True,
    ),
    Layout(
        "Chinese homes",
        "<ul class=sellListContent>@@</ul>",
        '<li class="clear LOGCLICKDATA"><a class=img href="{url}"><img class=lj-lazy src=/blank.gif data-original="{image}"></a><div class="info clear"><div class=title><a href="{url}">{title}</a>[[<span class=goodhouse_tag>必看好房</span>]]</div><div class=positionInfo><a href="/xq/{n}">{company}</a> - <a href="/area/{n}">{city}</a></div><div class=followInfo>{count}人关注</div><div class=totalPrice><span>{amount}</span><i>万</i></div></div></li>',
        between="<li class=list_app_daoliu><div class=app><span>下载应用</span><img src=/qr.png></div></li>",
        is_chinese=True,
    ),
    Layout(
        "Chinese films",
        "<ol class=grid_view>@@</ol>",
        '<li><div class=item><div class=pic><a href="{url}"><img src="{image}" alt="{title}"></a></div><div class=info><div class=hd><a href="{url}"><span class=title>{title}</span>[[<span class=title>{title2}</span>]]</a></div><div class=star><span class=rating~4|45|5~-t></span><span class=rating_num>{rating}</span><span>{count}人评价</span></div>[[<p class=quote>{summary}</p>]]</div></div></li>',
        is_chinese=True,
    ),
    Layout(
        "bibliography",
        "<ul class=pubs>@@</ul>",
        '<li><span class=authors>{person}</span>. <a href="{url}">{title}</a>. <em>{company}</em>, <span>{year}</span>.[[ <a href="/pdf/{n}">[pdf]</a>]]</li>',
        row="<h3>Papers</h3>@@",
    ),
    Layout(
        "reviews with stars",
        "<section id=reviews>@@</section>",
        '<div class=review data-id={n}><div class=head><span class=name>{person}</span>[[<span class=verified>Verified buyer</span>]]<span class=stars aria-label="{rating}"></span></div><h4>{title}</h4><div class=body><span>{summary}</span></div><div class=foot>Reviewed on {day}</div></div>',
    ),
    Layout(
        "menu of dishes",
        "<div class=menu>@@</div>",
        "<div class=menu-item><div class=menu-item-name>{title}</div><div class=menu-item-price>{price}</div>[[<div class=menu-item-description>{summary}</div>]]</div>",
        row="<section><h2>Course</h2>@@</section>",
    ),
    Layout(
        "lead story and smaller ones",
        "<div class=river>@@</div>",
        '<div class="teaser teaser--~large|small|small~">[[<figure><img src="{image}"><figcaption>{person2}</figcaption></figure>]]<span class=teaser__kicker>{word}</span><a class=teaser__link href="{url}"><h3>{title}</h3></a><span class=teaser__meta><span>{person}</span> · <time>{day}</time></span></div>',
        between='<div class="teaser teaser--native"><span class=teaser__kicker>Advertisement</span><a class=teaser__link href="//x.test/{n}"><h3>{title}</h3></a></div>',
    ),
    Layout(
        "figures",
        "<div class=gallery>@@</div>",
        '<figure><a href="{url}"><img src="{image}" loading=lazy></a><figcaption>{title}[[<br><small>{person}</small>]]</figcaption></figure>',
    ),
    Layout(
        "three sibling divs",
        "<div class=board>@@</div>",
        '<div class=subject><a href="{url}">{title}</a></div><div class=poster>{person}</div>[[<div class=note>{summary}</div>]]<div class=stamp>{date}</div><div style="clear:both"></div>',
        between='<div class=banner><a href="//x.test/{n}">{title}</a></div>',
    ),
    Layout(
        "shops as vcards",
        "<div class=stores>@@</div>",
        '<div class=vcard><strong class="fn org">{company}</strong><div class=adr><span class=locality>{city}</span>, <span class=postal-code>{zip}</span></div>[[<a class=tel href="tel:{n}">{phone}</a>]]<p>Open until {time}</p></div>',
        row="<div class=column>@@</div>",
    ),
    Layout(
        "ARIA grid",
        "<div role=table><div role=row><span role=columnheader>Package</span><span role=columnheader>Version</span><span role=columnheader>Downloads</span></div><div role=rowgroup>@@</div></div>",
        '<div role=row class="jss{n}"><span role=cell><a href="{url}">{title}</a></span><span role=cell>{version}</span><span role=cell>[[{count}]]</span></div>',
    ),
    Layout(
        "utility classes with two optional badges",
        '<ul class="divide-y divide-gray-100">@@</ul>',
        '<li class="flex justify-between py-5"><div class="flex gap-x-4"><img class="h-12 w-12 rounded-full" src="{image}"><div class="min-w-0"><p class="text-sm font-semibold">{person}</p>[[<p class="mt-1 text-xs">{company}</p>]]</div></div><div class="hidden sm:flex">[[<p class="text-sm">{city}</p>]]<p class="mt-1 text-xs">Last seen <time>{day}</time></p></div></li>',
    ),
    Layout(
        "server grid with a pager row",
        "<form><table id=ctl00_Main_Grid rules=all><tr class=HeaderStyle><th scope=col><a href='javascript:sort(1)'>Licence</a><th scope=col><a href='javascript:sort(2)'>Holder</a><th scope=col>Expires@@<tr class=PagerStyle><td colspan=3><table><tr><td><span>1</span><td><a href='javascript:go(2)'>2</a></table></table></form>",
        '<tr class=~RowStyle|AltRowStyle~><td><span id=ctl00_Main_Grid_ctl{n}_lblNo>{sku}</span><td><a id=ctl00_Main_Grid_ctl{n}_lnk href="{url}">{company}</a><td>[[{dmy}]]&nbsp;',
    ),
    Layout(
        "quotes with rising and falling cells",
        "<table class=markets><thead><tr><td><th>Name<th>Last<th>Change<th>Volume</thead>@@</table>",
        '<tr data-symbol=S{n}><td><input type=checkbox><td><a href="{url}"><span class=sym>{sku}</span><span class=long>{company}</span></a><td>{amount}<td class=~up|down|flat~>{rating}%<td>{count}',
        between="<tr class=inline-ad><td colspan=5><div id=gpt-{n}>Advertisement</div>",
    ),
    Layout(
        "two tables of one kind",
        "@@",
        '<tr><td>{person}<td><a href="mailto:{n}@x.test">Write</a><td>{phone}<td>[[{city}]]',
        row="<h2>Department</h2><table class=people><tr><th>Name<th>Mail<th>Phone<th>Office@@</table>",
    ),
    Layout(
        "row and a row of details",
        "<table class=cases><tr><th>Case<th>Filed<th>Court@@</table>",
        '<tr><td><a href="{url}">{sku}</a><td>{day}<td>{city}<tr class=details><td colspan=3>{summary}',
    ),
    Layout(
        "auction items",
        "<ul class='srp-results srp-list'>@@</ul>",
        '<li class="s-item s-item--large" id=item{n}><div class=s-item__wrapper><div class=s-item__image><img src="{image}"></div><div class=s-item__info><a class=s-item__link href="{url}"><div class=s-item__title>[[<span class=LIGHT_HIGHLIGHT>New listing</span>]]<span role=heading>{title}</span></div></a><div class=s-item__details><div class=s-item__detail><span class=s-item__price>{price}</span></div>[[<div class=s-item__detail><span class=s-item__bids>{count} bids</span></div>]][[<div class=s-item__detail><span class=s-item__location>{city}</span></div>]]</div></div></div></li>',
        between="<li class=srp-river-answer><div><h3>Shop by brand</h3><a href=/b/{n}>{word}</a><a href=/b/{n}>{word2}</a></div></li>",
    ),
    Layout(
        "classified advertisements",
        "<div class=ad-list>@@</div>",
        '<div class="ad-item ~|ad-item--top~"><a class=ad-title href="{url}">{title}</a>[[<span class=ad-price>{euros}</span>]]<span class=ad-place>{city}</span><span class=ad-date>{dmy}</span></div>',
    ),
    Layout(
        "podcast episodes",
        "<div class=episodes>@@</div>",
        '<div class=episode><div class=cover style="background:url(/c/{n}.jpg)"></div><div><small>{day}</small><h2><a href="{url}">{title}</a></h2><div class=notes><p>{summary}</p></div><audio src="/a/{n}.mp3"></audio>[[<span class=guest>{person}</span>]]</div></div>',
        between="<div class=newsletter><h2>Never miss one</h2><form><input><button>Join</button></form></div>",
    ),
    Layout(
        "timeline on two sides",
        "<ul class=timeline>@@</ul>",
        '<li class="~timeline-inverted|~"><div class="timeline-badge ~info|warning|success~">{year}</div><div class=timeline-panel><div class=timeline-heading><h4>{title}</h4></div><div class=timeline-body><p>{summary}</p></div></div></li>',
    ),
    Layout(
        "atomic classes",
        '<div class="x%a% x%b%">@@</div>',
        '<div class="x%c% x%d% x%e%"><div class="x%c% x%f%"><a class="x%g% x%h%" href="{url}"><span class="x%h% x%i%">{title}</span></a></div><div class="x%c% x%f%"><span class="x%h% x%j%">{price}</span></div>[[<div class="x%c% x%f%"><span class="x%h% x%k%">{city}</span></div>]]</div>',
    ),
    Layout(
        "scoped classes for each page",
        '<div class="list svelte-%a%">@@</div>',
        '<div class="entry svelte-%b%"><span class="who svelte-%b%">{person}</span>[[<span class="org svelte-%b%">{company}</span>]]<span class="sum svelte-%b%">{price}</span>[[<q class="svelte-%b%">{summary}</q>]]</div>',
        are_classes_per_page=True,
    ),
    Layout(
        "styled components for each page",
        '<div class="Results__Wrapper-sc-%w%-0 %x%">@@</div>',
        '<div class="sc-%a% %b%"><img class="sc-%c% %d%" src="{image}"><div class="sc-%e% %f%"><a class="sc-%g% %h%" href="{url}">{title}</a><p class="sc-%i% %j%">{company}</p>[[<p class="sc-%k% %l%">{rating}</p>]]<strong class="sc-%m% %o%">{price}</strong></div></div>',
        are_classes_per_page=True,
    ),
    Layout(
        "functions in dt and dd",
        "<section>@@</section>",
        '<dl class="py function"><dt id=f{n}><code class=name>{word}</code><a class=headerlink href="#f{n}">¶</a></dt><dd><p>{summary}</p>[[<div class=versionadded><span>{version}</span></div>]]</dd></dl>',
    ),
    Layout(
        "dt, dd and advertisements in dd",
        "<dl class=links>@@</dl>",
        '<dt><img src=/bullet.gif> <a href="{url}">{title}</a> <small>({date})</small></dt>[[<dd>{summary}</dd>]]',
        between='<dd class=advert><a href="//x.test/{n}">{title}</a></dd>',
    ),
    Layout(
        "a table of facts in each card",
        "<div class=cars>@@</div>",
        '<div class=car><h3><a href="{url}">{title}</a></h3><table><tr><td>Year<td>{year}[[<tr><td>Seller<td>{company}]]<tr><td>Mileage<td>{count} km[[<tr><td>Town<td>{city}]]</table><b class=cost>{euros}</b></div>',
    ),
    Layout(
        "comments",
        "<ol class=commentlist>@@</ol>",
        '<li class="comment ~even|odd alt~ depth-1" id=comment-{n}><article><footer class=comment-meta><b class=fn>~{person}|<a href="//u.test/{n}" rel=nofollow>{person}</a>~</b> <span class=says>says:</span><time datetime="{date}">then</time></footer><div class=comment-content><p>{summary}</p></div><div class=reply><a href="#respond">Reply</a></div></article></li>',
    ),
    Layout(
        "paragraphs of releases",
        "<div class=body>@@</div>",
        '<p><span class=date>{day}</span><br><a href="{url}">{title}</a>[[<br><i>{company}</i>]]</p>',
    ),
    Layout(
        "recipes in a carousel",
        "<div class=swiper-wrapper>@@</div>",
        '<div class="swiper-slide ~|swiper-slide-active~"><a href="{url}" title="{title}"><img data-lazy-src="{image}" src="data:,"><h3>{title}</h3></a><ul><li class=minutes>{count} min</li>[[<li class=cook>{person}</li>]]</ul><p>((<span class=chip>{tag}</span>))</p></div>',
    ),
    Layout(
        "Chinese tenders",
        "<div class=vT-srch-result><ul>@@</ul></div>",
        '<li><a href="{url}" style="line-height:18px">{title}</a><p>{summary}</p><span>{date} | 采购人：{company} | 地区：{city}</span></li>',
        is_chinese=True,
    ),
    Layout(
        "Chinese campus news with date boxes",
        "<ul class='news_list list2'>@@</ul>",
        '<li class="news n{n} clearfix"><div class=news_date><span>{day}</span></div><div class=news_wz><div class=news_title>[[<font color=red>[置顶]</font>]]<a href="{url}">{title}</a></div>[[<div class=news_text>{summary}</div>]]</div></li>',
        is_chinese=True,
    ),
    Layout(
        "Chinese ranking",
        "<table class=rank-table><tr><th>书名<th>作者<th>字数<th>更新@@</table>",
        '<tr><td><a class=type href="/c/{n}">[{word}]</a><a class=name href="{url}">{title}</a><td><a href="/a/{n}">{person}</a><td>{count}字<td class=time>{date}',
        between='<tr><td colspan=4 class=tg><a href="//x.test/{n}">{title}</a>',
        is_chinese=True,
    ),
    Layout(
        "Chinese restaurants",
        "<div id=shop-all-list><ul>@@</ul></div>",
        '<li><div class=pic><img data-src="{image}"></div><div class=txt><div class=tit><a href="{url}"><h4>{title}</h4></a></div><div class=comment><a class=review-num><b>{count}</b>条点评</a><em class=sep>|</em>[[<a class=mean-price>人均<b>{price}</b></a>]]</div><div class=tag-addr><a><span class=tag>{word}</span></a><a><span class=tag>{city}</span></a></div></div></li>',
        between='<li><div class=pic><img data-src="{image}"></div><div class=txt><div class=tit><a href="//x.test/{n}"><h4>{title}</h4></a><a class=search-ad>广告</a></div></div></li>',
        is_chinese=True,
    ),
    Layout(
        "Chinese phone list",
        "<div class=weui-cells>@@</div>",
        '<a class="weui-cell weui-cell_access" href="{url}"><div class=weui-cell__bd><p>{company}</p>[[<p style="font-size:13px">{city}</p>]]</div><div class=weui-cell__ft>{phone}</div></a>',
        is_chinese=True,
    ),
]
