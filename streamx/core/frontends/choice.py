"""Which front end the `parser` option names. Its library is imported on first use."""

from streamx.core.base.options import Options
from streamx.core.frontends import standard
from streamx.core.frontends.front_end import FrontEnd
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower


def new_front_end(arena: Arena, document: int, follower: Follower, options: Options) -> FrontEnd:
    if options.parser is not None and options.parser != "html":
        return _other_front_end(options)(arena, document, follower, options)
    return standard.for_parse(arena, document, follower, options)


def _other_front_end(options: Options) -> type[FrontEnd]:
    if options.parser == "lxml":
        from streamx.core.frontends.lxml_html import LxmlFrontEnd

        return LxmlFrontEnd
    if options.parser == "html5lib":
        from streamx.core.frontends.html5lib_html import Html5libFrontEnd

        return Html5libFrontEnd
    if options.xinclude or options.validate:
        from streamx.core.frontends.xml.resolving import ResolvingXmlFrontEnd

        return ResolvingXmlFrontEnd
    from streamx.core.frontends.xml.xml_front_end import XmlFrontEnd

    return XmlFrontEnd
