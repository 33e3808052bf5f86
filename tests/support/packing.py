"""Each compression that streamx reads, with its checksum on."""

import bz2
import gzip
import lzma
import sys
from functools import partial

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": partial(lzma.compress, preset=0),
    "zst": partial(zstd.compress, options={zstd.CompressionParameter.checksum_flag: True}),
}


def bomb(suffix="zst"):
    """Return a few kilobytes that unpack to 64 MiB of comments."""
    return PACKERS[suffix](b"<!--" + b"." * (2**20 - 7) + b"-->") * 64
