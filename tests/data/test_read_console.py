"""The line that read_table prints must not depend on the console's code page."""

import contextlib
import io

import pytest

import linreg_lab as lab


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_without_the_letters_still_gets_the_table(tmp_path, encoding):
    path = tmp_path / "prices.csv"
    path.write_text("size;цена\n1,5;3 €\n2,5;4 €\n", encoding="utf-8")
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    with contextlib.redirect_stdout(console):
        table = lab.read_table(path)
    assert table["цена"].tolist() == [3, 4]
    assert b"2 rows" in console.buffer.getvalue()
