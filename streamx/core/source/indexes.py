"""Where the Encoding Standard's multi-byte indexes differ from Python's codecs.

The indexes are the WHATWG's: https://encoding.spec.whatwg.org/#indexes
"""

from itertools import product

# In hexadecimal: bytes, then the code points of that sequence and of those that follow it.
_GB18030 = """
80:20AC 8135F437:E7C7
A3A0:3000 A6D9:FE10+FE12+FE11+FE13+FE14+FE15+FE16 A6EC:FE17+FE18 A6F3:FE19 A8BC:1E3F FE59:9FB4
FE61:9FB5 FE66:9FB6+9FB7 FE6D:9FB8 FE7E:9FB9 FE90:9FBA FEA0:9FBB
"""
_BIG5 = """
877A:3875+21D53+2369E+26021+3EEC
87A1:258DE+3AF5+7AFC+9F97+24161+2890D+231EA+20A8A+2325E+430A+8484+9F96
87AD:942F+4930+8613+5896+974A+9218+79D0+7A32+6660+6A29+889D+744C
87B9:7BC5+6782+7A2C+524F+9046+34E6+73C4+25DB9+74C6+9FC7+57B3+492F
87C5:544C+4131+2368E+5818+7A72+27B65+8B8F+46AE+26E88+4181+25D99+7BAE
87D1:224BC+9FC8+224C1+224C9+224CC+9FC9+8504+235BB+40B4+9FCA+44E1+2ADFF 87DD:62C1+706E+9FCB
8E69:7BB8 8E6F:7C06 8E7E:7CCE 8EAB:7DD2 8EB4:7E1D 8ECD:8005 8ED0:8028 8F57:83C1 8F69:84A8 8F6E:840F
8FCB:89A6+89A9 8FFE:8D77 906D:90FD 907A:92B9 90DC:975C 90F1:97FF 91BF:9F16 9244:8503
92AF:5159+515B+515D+515E 92C8:936E 92D1:7479 9447:6D67 94CA:799B 95D9:9097 9644:975D 96ED:701E
96FC:5B28 9B76:7201 9B78:77D7 9B7B:7E87 9BC6:99D6 9BDE:91D4 9BEC:60DE 9BF6:6FB6 9C42:8F36 9C53:4FBB
9C62:71DF 9C68:9104 9C6B:9DF0 9C77:83CF 9CBC:5C10+79E3 9CD0:5A67 9D57:8F0B 9D5A:7B51 9DC4:62D0
9EA9:6062 9EEF:75F9 9EFD:6C4A 9F60:9B2E 9F66:9F17 9FCB:50ED 9FD8:5F0C A063:880F A077:62CE A0D5:7468
A0DF:7162 A0E4:7250 A145:2027 A14E:FE51 A1C2:AF A1E3:FF5E A1F2:2295+2299 A241:2215+FE68 A244:FFE5
A246:FFE0+FFE1 A3C0:2400+2401+2402+2403+2404+2405+2406+2407+2408+2409+240A+240B
A3CC:240C+240D+240E+240F+2410+2411+2412+2413+2414+2415+2416+2417
A3D8:2418+2419+241A+241B+241C+241D+241E+241F+2421+20AC C6CF:5EF4 C6D3:65E0 C6D5:7676 C6D7:96B6
C6DE:3003+4EDD FA5F:5029 FA66:507D FABD:5305 FAC5:5344 FAD5:537F FB48:5605 FBB8:5A77 FBF3:5E75
FBF9:5ED0 FC4F:5F58 FC6C:60A4 FCB9:6490 FCE2:6674 FCF1:675E FDB7:6C9C+6E1D FDBB:6E2F FDF1:716E
FE52:732A FE6F:745C FEAA:74E9 FEDD:7809
"""
_CELLS = range(94)


def differences(codec: str) -> dict[bytes, str]:
    """Return the standard's character for each such sequence, or nothing where it has an error."""
    if codec == "euc_jp":
        return _jis0208() | {b"\x8f\xa2\xb7": "\uff5e"}
    if codec == "cp932":
        return dict.fromkeys([b"\xa0", b"\xfd", b"\xfe", b"\xff"], "")
    found = {}
    for run in {"gb18030": _GB18030, "big5hkscs": _BIG5}.get(codec, "").split():
        first, points = run.split(":")
        for code, point in enumerate(points.split("+"), int(first, 16)):
            found[code.to_bytes(len(first) // 2)] = chr(int(point, 16))
    return found


def _jis0208() -> dict[bytes, str]:
    """EUC-JP shares this index with Shift_JIS, for which Python has it right."""
    found = {}
    for row, cell in product(_CELLS, _CELLS):
        lead, trail = divmod(row * 94 + cell, 188)
        shifted = [lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)]
        right = bytes(shifted).decode("cp932", "replace")
        code = bytes([0xA1 + row, 0xA1 + cell])
        if right[0] != "\ufffd" and right != code.decode("euc_jp", "replace"):
            found[code] = right
    return found
