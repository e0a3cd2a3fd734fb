import pytest

import linreg_lab as lab


@pytest.fixture
def read(tmp_path, capsys):
    """Save the content as a file and read it; return the table and the printed line."""

    def save_and_read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
        return lab.read_table(path, **options), capsys.readouterr().out

    return save_and_read
