"""Which front end the `parser` option names. Its library is imported on first use."""

from streamx.base.options import Options
from streamx.frontends import standard
from streamx.frontends.front_end import FrontEnd
from streamx.store.follower import Follower
from streamx.store.store import Store


def new_front_end(store: Store, document: int, follower: Follower, options: Options) -> FrontEnd:
    if options.parser is not None and options.parser != "html":
        return _other_front_end(options)(store, document, follower, options)
    return standard.for_parse(store, document, follower, options)


def _other_front_end(options: Options) -> type[FrontEnd]:
    if options.parser == "lxml":
        from streamx.frontends.lxml_html import LxmlFrontEnd

        return LxmlFrontEnd
    if options.parser == "html5lib":
        from streamx.frontends.html5lib_html import Html5libFrontEnd

        return Html5libFrontEnd
    if options.xinclude or options.validate:
        from streamx.frontends.xml_resolving import ResolvingXmlFrontEnd

        return ResolvingXmlFrontEnd
    from streamx.frontends.xml_streaming import XmlFrontEnd

    return XmlFrontEnd
