# Lists on real pages, model-labelled: these rules give the true records.
# `learn` is the start of a page's name, and `test` that of another page of its site.
- learn: rendered/wikipedia-4
  each: table.wikitable tr:has(td)
  fields: {film: th, url: {css: 'th a::attr(href)', format: url}, year: {css: td, format: int}, plot: 'td:nth-of-type(2)'}
- learn: rendered/wikipedia.
  each: ol.references > li
  fields: {reference: .reference-text, url: {css: 'a.external::attr(href)', format: url}}
- learn: rendered/liberation-1
  each: li.live-item
  fields: {time: .live-item-pub-date, title: .live-item-title, url: {css: '.live-item-pub-date::attr(href)', format: url}}
- learn: rendered/bbc-1
  each: li.most-popular-list-item
  fields: {rank: {css: .most-popular-list-item__rank, format: int}, title: .most-popular-list-item__headline, url: {css: 'a::attr(href)', format: url}}
- learn: rendered/wikia
  each: div.post.clickable-unit
  fields: {title: h3, url: {css: 'h3 a::attr(href)', format: url}, category: .category, author: .author-name, image: {css: '.post-thumbnail img::attr(src)', format: url}}
- learn: rendered/telegraph
  each: li.list-of-entities__item
  fields: {title: 'h3 a::text', url: {css: 'h3 a::attr(href)', format: url}, date: {css: '.m_meta-property__date::attr(datetime)', format: datetime}}
- learn: rendered/salon-1
  each: li.smr-post
  fields: {title: .story-info > a, url: {css: '.story-info > a::attr(href)', format: url}, author: .byline}
- learn: rendered/nytimes-2
  test: rendered/nytimes-1
  each: li.collection-item
  fields: {title: h2, url: {css: 'a::attr(href)', format: url}, image: {css: 'img::attr(src)', format: url}}
- learn: rendered/pixnet
  each: ul.single-post
  fields: {floor: .floor, user: .user-name, time: {css: .post-time, format: [{trim: 於}, datetime]}, text: .post-text}
- learn: served/488a0b
  each: .femail li
  fields: {title: strong, summary: '.pufftext::text', url: {css: 'a::attr(href)', format: url}, image: {css: 'img::attr(src)', format: url}}
- learn: served/952fa4
  each: div.comment
  fields: {user: .left a, time: {css: .right, format: datetime}}
- learn: served/b02e15
  test: served/f0ad16
  each: .story_reel div.story
  fields: {title: .text > a, url: {css: '.text > a::attr(href)', format: url}, summary: .standfirst}
- learn: served/bfcf4f
  test: served/e3643c
  each: li.videoBox
  fields: {title: .videoHeadline, url: {css: '.videoHeadlineLink::attr(href)', format: url}, image: {css: 'img::attr(src)', format: url}}
- learn: served/ea8545
  each: '#configuration-neighbor div.item, .configuration-neighbor div.item'
  fields: {title: a.title, url: {css: 'a.title::attr(href)', format: url}, image: {css: 'img::attr(src)', format: url}}
- learn: served/255604
  test: served/83940e
  each: div.mpContent
  fields: {title: .mpHeadline, url: {css: '.mpHeadline a::attr(href)', format: url}, image: {css: 'img::attr(src)', format: url}}
- learn: served/dd1dcc
  each: div.cnn_stryspcvbx
  fields: {title: '.cnn_stryscbx1 > div:first-child', url: {css: 'a::attr(href)', format: url}, summary: .cnn_stryscbx4}
- learn: served/4956d9
  test: served/73c175
  each: div.gallery-viewport-slide:has(.caption)
  fields: {caption: '.caption::text', credit: .credit}
- learn: served/412e27
  each: li.carousel-slide
  fields: {title: h4, url: {css: 'a::attr(href)', format: url}, image: {css: 'img::attr(src)', format: url}}
