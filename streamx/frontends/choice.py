"""Which front end the `parser` option names."""

from streamx.base.options import Options
from streamx.frontends.front_end import FrontEnd
from streamx.frontends.standard import StandardFrontEnd


def front_end_for(options: Options) -> type[FrontEnd]:
    return StandardFrontEnd
