import json
import os
import subprocess
from pathlib import Path

import pytest

import crownhead

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def command():
    """Runs the `crownhead` command that cargo has built, and gives its JSON."""
    program = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug", "crownhead")

    def run(*arguments):
        line = [program, *map(str, arguments), "--json"]
        settings = {**os.environ, "CROWNHEAD_DB": "none"}
        return json.loads(subprocess.check_output(line, env=settings, timeout=120))

    return run


@pytest.fixture(scope="session")
def databases():
    return crownhead.Databases.build(3)


@pytest.fixture(scope="session")
def positions():
    """From every stage of some random games."""
    batch, found = crownhead.Batch(4, seed=1), []
    for _ in range(75):
        batch.step(batch.random_actions())
        found += crownhead.unpack(batch.packed()[~batch.capturing()])
    return found
