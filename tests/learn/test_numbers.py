import pytest

from streamx.learn import learn


@pytest.mark.parametrize(
    ("language", "cells", "expected"),
    [
        ("de", "2.206 87 15.310", [2206, 87, 15310]),
        ("pt_BR", "2.206 1.087 15.310", [2206, 1087, 15310]),
        ("de", "1,459 1,529 1,619", [1.459, 1.529, 1.619]),
        ("en", "2.206 1.087 15.310", [2.206, 1.087, 15.31]),
        ("en", "2,206 87 15,310", [2206, 87, 15310]),
        ("", "2,206 87 15,310", [2206, 87, 15310]),
        # What one figure shows beats the language.
        ("en", "2.206 87 1.015.310", [2206, 87, 1015310]),
        ("", "2.206 8,5 15.310", [2206, 8.5, 15310]),
        ("de", "2.206 0.087 15.310", [2.206, 0.087, 15.31]),
        ("de", "2,206 87 1,015,310", [2206, 87, 1015310]),
        ("nl", "€1,459 €1,52 €1,619", [1.459, 1.52, 1.619]),
        # These stay text.
        ("", "2.206 87 15.310", None),
        ("en", "2.206 87 15.310", None),
        ("de", "2,206 87 15,310", None),
        ("de-CH", "2.206 1.087 15.310", None),
        ("es", "2,206 1,087 15,310", None),
        ("de", "2.5 8,5 15", None),
        ("nl", "€1,459 €1,529 €1,619", None),
        ("ko", "1천 2천 5천", None),
        ("en", "1lakh 2lakh 5lakh", None),
    ],
)
def test_a_number_is_read_by_its_column_and_language_or_stays_text(language, cells, expected):
    cells = cells.split()
    names = ["Anna", "Bert", "Carl"]
    rows = "".join(f"<tr><td>{name}<td>{cell}" for name, cell in zip(names, cells, strict=True))
    learned = learn([f"<html lang='{language}'><table><tr><th>Name<th>Amount{rows}</table>"])
    assert [record["amount"] for record in learned.records] == (expected or cells)
