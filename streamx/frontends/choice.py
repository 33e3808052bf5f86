"""Which front end the `parser` option names. Its library is imported on first use."""

from streamx.base.options import Options
from streamx.frontends.front_end import FrontEnd
from streamx.frontends.standard import StandardFrontEnd


def front_end_for(options: Options) -> type[FrontEnd]:
    if options.parser == "lxml":
        from streamx.frontends.lxml_html import LxmlFrontEnd

        return LxmlFrontEnd
    if options.parser == "html5lib":
        from streamx.frontends.html5lib_html import Html5libFrontEnd

        return Html5libFrontEnd
    if options.xinclude or options.validate:
        from streamx.frontends.xml_resolving import ResolvingXmlFrontEnd

        return ResolvingXmlFrontEnd
    if options.parser == "xml":
        from streamx.frontends.xml_streaming import XmlFrontEnd

        return XmlFrontEnd
    return StandardFrontEnd
