"""The samples of docs/python.md, and the examples at a small size."""

import doctest
import re
import subprocess
import sys

import numpy as np

import crownhead


def example(root, name, *arguments):
    line = [sys.executable, root / "bindings/python/examples" / name, *map(str, arguments)]
    return subprocess.check_output(line, text=True, timeout=300)


def test_the_page(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    samples = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    names = {}
    for sample in samples:
        exec(sample, names)
    report = names["report"]
    assert f"# {report.best_move} {report.score}\n" in samples[0]


def test_the_docstring():
    assert tuple(doctest.testmod(crownhead)) == (0, 3)


def test_self_play_learns(root):
    output = example(root, "self_play.py", "--updates", 150, "--games", 400)
    assert float(re.search(r"random player: (.+)%", output)[1]) > 75


def test_a_cluster_labels_as_one_process_does(root, tmp_path):
    path = tmp_path / "labels.npz"
    example(root, "cluster.py", path, "--workers", 2, "--shards", 3, "--size", 20, "--depth", 3)
    with np.load(path) as data:
        scores, actions, _ = crownhead.search_many(data["positions"], depth=3)
        assert len(scores) == 60
        assert (scores == data["scores"]).all() and (actions == data["actions"]).all()
