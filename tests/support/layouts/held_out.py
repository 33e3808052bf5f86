"""Layouts that the learner was not tuned on. One that it is tuned on moves to `tuning`."""

from support.layouts.site import Layout

LAYOUTS = [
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
        between='<div class=js-zone-container><div id=dfp-{n}></div><button>Report this ad</button></div>',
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
        between='<li class=list_app_daoliu><div class=app><span>下载应用</span><img src=/qr.png></div></li>',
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
        '<div role=table><div role=row><span role=columnheader>Package</span><span role=columnheader>Version</span><span role=columnheader>Downloads</span></div><div role=rowgroup>@@</div></div>',
        '<div role=row class="jss{n}"><span role=cell><a href="{url}">{title}</a></span><span role=cell>{version}</span><span role=cell>[[{count}]]</span></div>',
    ),
    Layout(
        "utility classes with two optional badges",
        '<ul class="divide-y divide-gray-100">@@</ul>',
        '<li class="flex justify-between py-5"><div class="flex gap-x-4"><img class="h-12 w-12 rounded-full" src="{image}"><div class="min-w-0"><p class="text-sm font-semibold">{person}</p>[[<p class="mt-1 text-xs">{company}</p>]]</div></div><div class="hidden sm:flex">[[<p class="text-sm">{city}</p>]]<p class="mt-1 text-xs">Last seen <time>{day}</time></p></div></li>',
    ),
]
