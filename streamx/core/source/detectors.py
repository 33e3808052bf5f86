"""The libraries that guess an encoding. `pyproject.toml` installs one of the two.

chardetng is Firefox's detector, and the first choice. It is written in Rust, so where it has no
wheel, chardet takes its place and installing streamx needs no Rust compiler.
"""

# The encodings that chardetng can answer with, by chardet's name and by the Encoding Standard's.
# Left to itself, chardet would also consider those of DOS, old Macs and mainframes.
_CANDIDATES = {
    **{f"cp{number}": f"windows-{number}" for number in (874, *range(1250, 1259))},
    **{f"iso8859-{number}": f"iso-8859-{number}" for number in (2, 5, 6, 7, 8, 13)},
    "koi8-u": "koi8-u",
    "cp866": "ibm866",
    "gb18030": "gbk",
    "big5hkscs": "big5",
    "cp932": "shift_jis",
    "euc_jis_2004": "euc-jp",
    "iso2022_jp_2": "iso-2022-jp",
    "cp949": "euc-kr",
    "utf-8": "utf-8",
}
# Below this, chardet has seen too little to tell, and the web's default is more often right.
_LEAST_CONFIDENCE = 0.01


def guess(sample: bytes, is_whole: bool) -> str:
    """Return a label for the sample's encoding. `is_whole` says that the page ends with it."""
    try:
        import chardetng_py
    except ModuleNotFoundError:
        return _guess_with_chardet(sample)
    detector = chardetng_py.EncodingDetector()
    detector.feed(sample, last=is_whole)
    label: str = detector.guess(tld=None, allow_utf8=True)
    return "gbk" if label == "gb18030" else label  # The binding renames it after Python's codec.


def _guess_with_chardet(sample: bytes) -> str:
    import chardet

    found = chardet.detect(sample, include_encodings=_CANDIDATES, compat_names=False)
    codec = found["encoding"]  # None for binary data.
    return _CANDIDATES[codec if codec and found["confidence"] >= _LEAST_CONFIDENCE else "cp1252"]
