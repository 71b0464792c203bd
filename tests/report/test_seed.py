from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.report.seed import user_seed


def test_racing_first_runs_share_one_private_seed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "one"))
    with ThreadPoolExecutor(8) as pool:
        (seed,) = set(pool.map(lambda _: user_seed(), range(8)))
    (file,) = (tmp_path / "one/grader").iterdir()
    assert file.stat().st_mode & 0o777 == 0o600
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another"))
    assert user_seed() != seed


def test_an_emptied_file_is_not_taken_for_a_seed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    user_seed()
    (tmp_path / "grader/seed").write_text("")
    with pytest.raises(OSError, match="is empty"):
        user_seed()
