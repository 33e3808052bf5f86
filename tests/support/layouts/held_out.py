"""Layouts that the learner was not tuned on. One that it is tuned on moves to `tuning`."""

# ruff: noqa: E501, RUF001

from support.layouts.site import Layout

LAYOUTS = [
    Layout(
        "admin table with actions",
        "<table class=index id=users><thead><tr><th><input type=checkbox><th>User<th>Firm<th>Joined<th>Posts<th>Actions</thead><tfoot><tr><th><th>User<th>Firm<th>Joined<th>Posts<th>Actions</tfoot><tbody>@@</table>",
        '<tr id=user-{n}><th class=check><input type=checkbox value={n}><td class="col col-user"><strong><a href="{url}">{person}</a></strong><td class="col col-firm">[[{company}]]<td class="col col-joined">{day}<td class="col col-posts">{count}<td class="col col-actions"><a href="/e/{n}">Edit</a> | <a href="/d/{n}">Delete</a>',
    ),
    Layout(
        "timetable with two heading rows",
        "<table class=tt><tr><th rowspan=2>Flight<th colspan=2>Times<th rowspan=2>To<tr><th>Out<th>In@@</table>",
        '<tr bgcolor="~#fff|#eee~"><td>{sku}<td align=center>{time}<td align=center>[[{time2}]]<td>{city}',
    ),
    Layout(
        "downloads with repeated headings",
        "<table><tr><th>File<th>Version<th>Size<th>Date@@</table>",
        '<tr><td><img src=/zip.png><a href="{url}">{title}</a><td><code>{version}</code><td>{count} KB<td>{dmy}',
        between="<tr><th>File<th>Version<th>Size<th>Date",
    ),
    Layout(
        "parts with cells of two lines",
        "<table class=parts><thead><tr><th>Picture<th>Part<th>Stock<th>Price</thead>@@</table>",
        '<tr><td>[[<img src="{image}">]]<td><a href="{url}">{sku}</a><div class=small>{title}</div><td><span class="dot ~green|red~"></span>{stock}<td>{euros}',
    ),
    Layout(
        "hotel cards",
        "<div id=hotels>@@</div>",
        '<div class="hotel-card ~|hotel-card_deal~" data-hotel={n}><div class=hotel-card_photo><img src="{image}"></div><div class=hotel-card_main><h3><a href="{url}"><span>{title}</span><span class=sr-only>Opens in a new window</span></a></h3><div class=hotel-card_place>{city}</div>[[<div class=score><div class=score_value>{rating}</div><div class=score_count>{count} reviews</div></div>]]</div><div class=hotel-card_rate>[[<s>{price2}</s>]] <strong>{price}</strong><small>per night</small></div></div>',
        between='<div class=signin-banner><h3>Sign in, save money</h3><a href="/in">Sign in</a></div>',
    ),
    Layout(
        "videos",
        "<div id=contents>@@</div>",
        '<video-item><div id=thumb><a href="{url}"><img src="{image}"><span id=length>{time}</span></a></div><div id=meta><h3><a id=video-title href="{url}">{title}</a></h3><div id=channel><a href="/c/{n}">{company}</a></div><div id=line><span>{count} views</span>[[<span>{day}</span>]]</div></div></video-item>',
        between='<promoted-item><div id=meta><h3><a href="//x.test/{n}">{title}</a></h3><span>Ad</span></div></promoted-item>',
    ),
    Layout(
        "courses in columns",
        "<div class=catalogue>@@</div>",
        '<div class="column is-one-third"><div class=box><p class="title is-5"><a href="{url}">{title}</a></p><p class="subtitle is-6">{person}</p><div class=tags>((<span class="tag is-~info|light~">{tag}</span>))</div>[[<p class=has-text-weight-bold>{price}</p>]]</div></div>',
        row="<div class=columns>@@</div>",
    ),
    Layout(
        "jobs with a list of facts",
        "<section class=jobs>@@</section>",
        '<article><header><h2><a href="{url}">{title}</a></h2><span>{company}</span></header><ul><li>Location: {city}</li>[[<li>Salary: {price}</li>]]<li>Closes: {day}</li></ul>[[<p>{summary}</p>]]</article>',
        between='<article class=sponsor><header><h2><a href="//x.test/{n}">{title}</a></h2></header></article>',
    ),
    Layout(
        "inline styles alone",
        '<div style="width:700px">@@</div>',
        '<div style="border-bottom:1px solid"><div style="font-weight:bold"><a href="{url}">{title}</a></div>[[<div style="color:gray">{person}</div>]]<div style="margin:4px">{summary}</div><div style="float:right">{date}</div></div>',
    ),
    Layout(
        "short hashes for each page",
        '<ul class="%l%">@@</ul>',
        '<li class="%a%"><a class="%b%" href="{url}"><h2 class="%c%">{title}</h2></a><div class="%d%"><span class="%e%">{person}</span><time class="%f%">{day}</time></div>[[<p class="%g%">{summary}</p>]]</li>',
        between='<li class="%h%"><div class="%i%"><iframe src="//x.test"></iframe>Advertisement</div></li>',
        are_classes_per_page=True,
    ),
    Layout(
        "Vite modules for each page",
        '<div class="_grid_%h%_1">@@</div>',
        '<div class="_card_%h%_7"><img class="_photo_%h%_12" src="{image}"><div class="_name_%h%_20">{title}</div>[[<div class="_maker_%h%_26">{company}</div>]]<div class="_price_%h%_31">{price}</div></div>',
        are_classes_per_page=True,
    ),
    Layout(
        "numbered style classes",
        '<div class="jss12">@@</div>',
        '<div class="jss41 jss7"><div class=jss42><p class="jss50 jss9">{title}</p>[[<p class="jss51 jss9">{summary}</p>]]</div><div class=jss43><p class="jss52 jss9">{count}</p><p class="jss53 jss9">{city}</p></div></div>',
    ),
    Layout(
        "two terms for each entry",
        "<dl class=dictionary>@@</dl>",
        "<dt class=word>{word}</dt>[[<dt class=variant>{word2}</dt>]]<dd class=sense>{summary}</dd>[[<dd class=example><i>{title}</i></dd>]]",
    ),
    Layout(
        "dl under letters",
        "<div class=index>@@</div>",
        '<dt><a href="{url}">{company}</a></dt><dd>{city}</dd><dd>{phone}</dd>',
        row="<h2>A</h2><dl>@@</dl><a href=#top>Top</a>",
    ),
    Layout(
        "grants with a dl of wrapped facts",
        "<ul class=grants>@@</ul>",
        '<li><h3><a href="{url}">{title}</a></h3><dl><div><dt>Awarded to:</dt><dd>{company}</dd></div>[[<div><dt>Amount:</dt><dd>{euros}</dd></div>]][[<div><dt>Region:</dt><dd>{city}</dd></div>]]<div><dt>Date:</dt><dd>{day}</dd></div></dl></li>',
    ),
    Layout(
        "mailing list index",
        "<ul>@@</ul>",
        '<li><a href="{url}">{title}\n</a><a name={n}>&nbsp;</a>\n<i>{person}\n</i>',
    ),
    Layout(
        "headings, bylines and pictures as siblings",
        "<div id=blog>@@<p class=more><a href=/2>Older posts</a></p></div>",
        '<h2><a href="{url}">{title}</a></h2><div class=byline>Posted by <b>{person}</b> on <span>{day}</span></div>[[<img src="{image}">]]<div class=teaser>{summary}</div>',
        between="<div class=adsense><script>ad()</script><span>Advertisement</span></div>",
    ),
    Layout(
        "Chinese government files",
        "<div class=zfxxgk><ul><li class=bt><span class=a>标题</span><span class=b>文号</span><span class=c>发布日期</span></li>@@</ul></div>",
        '<li><span class=a><a href="{url}" title="{title}">{title}</a></span><span class=b>[[{sku}]]</span><span class=c>{day}</span></li>',
        is_chinese=True,
    ),
    Layout(
        "Chinese blog",
        "<div id=post_list>@@</div>",
        '<div class=post_item><div class=digg><span class=diggnum>{count}</span></div><div class=post_item_body><h3><a class=titlelnk href="{url}">{title}</a></h3><p class=post_item_summary>[[<img class=pfs src="{image}">]]{summary}</p><div class=post_item_foot><a class=lightblue href="/u/{n}">{person}</a> 发布于 {date} <span class=article_view><a href="{url}">阅读({count2})</a></span></div></div></div>',
        is_chinese=True,
    ),
    Layout(
        "Chinese books with labelled lines",
        "<ul class=bigimg>@@</ul>",
        '<li class=line{n}><a class=pic href="{url}"><img data-original="{image}" src=/none.png></a><p class=name><a href="{url}">{title}</a></p><p class=price><span class=now>{price}</span>[[<a>定价：</a><span class=pre>{price2}</span>]]</p><p class=who><span><a href="/a/{n}">{person}</a> 著</span><span><a href="/p/{n}">{company}</a></span></p></li>',
        between='<li class=tuiguang><a href="//x.test/{n}"><img src="{image}"></a><span>推广</span></li>',
        is_chinese=True,
    ),
    Layout(
        "Chinese trains",
        "<table id=list><thead><tr><th>车次<th>出发<th>到达<th>票价</thead><tbody>@@</table>",
        '<tr id=t{n} class=~|bgc~><td><a class=number>{sku}</a><td><strong>{city}</strong><br><em>{time}</em><td><strong>{city2}</strong><br><em>{time2}</em><td>[[{price}]]<tr style="display:none">',
        is_chinese=True,
    ),
    Layout(
        "Chinese questions in dt and dd",
        "<div class=wenda><dl>@@</dl></div>",
        '<dt><i>问</i><a href="{url}">{title}</a></dt><dd><i>答</i>{summary}</dd>[[<dd class=info>{person}　<span>{date}</span></dd>]]',
        is_chinese=True,
    ),
]
