"""None of these ends unless it is stopped, so each proves that it can be."""

import signal
import threading

import pytest

import crownhead
from crownhead import Control, Databases, Engine, Game, Opponent, Position, StoppedError

ENDLESS = {
    "search": lambda **given: Engine().search(Position(), depth=120, **given),
    "review": lambda **given: Engine().review(Game(moves=["11-15"]), depth=120, **given),
    "choose": lambda **given: Opponent(8).choose(Position(), depth=120, **given),
    "random_games": lambda **given: crownhead.random_games(Position(), 10**12, **given),
    "solve": lambda **given: crownhead.Solver(hash_mib=64).solve(Position(), **given),
    "perft": lambda **given: crownhead.perft(Position(), 25, **given),
    "build": lambda **given: Databases.build(6, **given),
    "search_many": lambda **given: crownhead.search_many([Position()] * 9, depth=120, **given),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_is_answered(name):
    # The timer's thread runs only if the work has let go of the GIL.
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        ENDLESS[name]()


@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_stops_it(name):
    control = Control()
    threading.Timer(0.1, control.stop).start()
    if name in ["perft", "build", "search_many"]:
        with pytest.raises(StoppedError):
            ENDLESS[name](control=control)
    else:
        assert ENDLESS[name](control=control) is not None


def test_progress_comes_on_the_calling_thread():
    seen = []
    report = Engine().search(
        Position(), depth=5, progress=lambda one: seen.append((one.depth, threading.get_ident()))
    )
    assert seen == [(depth, threading.get_ident()) for depth in range(1, report.depth + 1)]
    shares = []
    crownhead.search_many([Position()] * 4, depth=1, threads=1, progress=shares.append)
    assert shares == [0.25, 0.5, 0.75, 1]


def test_an_exception_in_progress_ends_the_work_and_spares_the_engine():
    engine = Engine()
    with pytest.raises(ZeroDivisionError):
        engine.search(Position(), depth=120, progress=lambda report: 1 / 0)
    assert engine.search(Position(), depth=3, root_moves=["12-16"]).best_move.path == [12, 16]


def test_pondering_waits_for_the_hit():
    control = Control()

    def progress(report):
        if report.depth >= 5:
            control.ponder_hit()

    report = Engine().search(Position(), time=0, ponder=True, control=control, progress=progress)
    assert report.depth >= 5


def test_a_checkpoint_belongs_to_one_count(tmp_path):
    assert crownhead.perft(Position(), 6, hash_mib=1, checkpoint=tmp_path / "six") == 36768
    with pytest.raises(OSError, match="cannot use the checkpoint"):
        crownhead.perft(Position(), 5, hash_mib=1, checkpoint=tmp_path / "six")


def test_an_opponent_follows_its_seed():
    def play(seed):
        game, opponent = Game(), Opponent(1, seed=seed)
        while game.outcome is None:
            game.play(opponent.choose(game))
        return game

    assert play(1) == play(1) != play(2)
