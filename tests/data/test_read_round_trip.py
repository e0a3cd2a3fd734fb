"""What was written comes back, and trusting pandas changes nothing."""

import csv
import io

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from linreg_lab.data.table import delimited

ROW = st.tuples(
    st.integers(-(10**9), 10**9),
    st.text('ab ,;"\né', max_size=6).map(lambda text: f"w{text}w"),
    st.integers(-(10**9), 10**9).map(lambda cents: cents / 100),
)


@settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(
    rows=st.lists(ROW, min_size=1, max_size=12),
    sep=st.sampled_from(",;\t"),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    title=st.sampled_from(["", "A title\n", "# one\n# two, three\n\n"]),
)
def test_round_trip(read, rows, sep, marks, encoding, title):
    out = io.StringIO()
    spelled = [(n, w, f"{x:,.2f}".translate(str.maketrans(",.", marks))) for n, w, x in rows]
    csv.writer(out, delimiter=sep).writerows([("count", "word", "price"), *spelled])
    table, _ = read((title + out.getvalue()).encode(encoding))
    assert list(table.itertuples(index=False, name=None)) == rows


def long_file(late, sep=",", end="\n"):
    rows = [f"{i},w{i % 7},{i % 9}.5,{i % 13}" for i in range(900)]
    lines = ["A title", "id,word,x,n", *rows[:450], late, *rows[450:]]
    return "\n".join(lines).replace(",", sep) + end


@pytest.mark.parametrize(
    "content",
    [
        *map(long_file, ["1,w,2.5,3", "007,w,2.5,3", "1,007,2.5,3", "12345678901234567,w,2.5,3"]),
        *map(
            long_file, ["1, w ,?,", "1,NA,−2.5,***", '1,"a,\nb",2.5,', '1, "w",2.5,3', "1,w,inf,3"]
        ),
        *map(long_file, ["", ",,,", "# remark", "id,word,x,n", "1,w,2.5,3,", "1,w,True,3"]),
        *map(long_file, ["1,w,2.5", "1,w,2.5,3,4", "1,w,2.5x,3", '1,"w,2.5,3']),
        *[long_file("1,w,2.5,1.234", sep) for sep in ";\t "],
        *[long_file("1,w,2.5,1_234", ";").replace(".", ",").replace("_", mark) for mark in ".,"],
        long_file("1,w,2.5,1_200", ";").replace(".5", "").replace("_", "."),
        *[long_file("1,w,2.5,3", end=end) for end in ["", "\n,,,\n\n", "\nTotal,,1,2\nNote: x\n"]],
        *[long_file("1,w,2.5,").replace("\n", end) for end in ["\r\n", "\r"]],
        long_file("1,w,12345678901234567,3"),
        long_file("1,w\0w,2.5,3"),
        long_file("1,é,2.5,3").encode("cp1252"),
    ],
    ids=lambda content: "",
)
def test_checking_pandas_agrees_with_reading_every_cell(read, monkeypatch, content):
    def outcome():
        try:
            return read(content)[0]
        except ValueError as error:
            return str(error)

    checked = outcome()
    monkeypatch.setattr(delimited, "is_regular", lambda *_: False)
    monkeypatch.setattr(delimited, "is_doubtful", lambda *_: True)
    if isinstance(checked, str):
        assert "ine 453" in checked
        assert checked == outcome()
    else:
        pd.testing.assert_frame_equal(checked, outcome(), check_exact=True)


def test_a_regular_file_is_parsed_once(read, monkeypatch):
    monkeypatch.delattr(delimited, "rewritten")
    calls, read_csv = [], pd.read_csv
    monkeypatch.setattr(pd, "read_csv", lambda *a, **k: calls.append(a) or read_csv(*a, **k))
    assert read(long_file('1,"a, 007",?,', end="\n\n"))[0].shape == (901, 4)
    assert len(calls) == 1


@pytest.mark.parametrize("block", range(1000, 1012))
def test_a_leading_zero_is_found_wherever_the_blocks_end(read, monkeypatch, block):
    monkeypatch.setattr(delimited, "BLOCK", 2 * block)
    assert read("x,y\n" + "1,2\n" * 501 + "3,07\n")[0]["y"].iloc[-1] == "07"


def test_a_ragged_line_stops_the_reading_before_the_end(read):
    with pytest.raises(ValueError, match=r"Line 453 .* has 3 cells"):
        read(long_file("1,w,2.5", end="\n1,w,2.5,3" * 11_000 + '\n1,"never closed\n2\n'))
