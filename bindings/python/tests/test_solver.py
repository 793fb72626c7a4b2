import pickle

import pytest

from crownhead import Engine, Game, Position, Proof, ProofError, Solver

FIRST_POSITION = "W:WK19,K23:B12,K28"


def test_a_proof_is_the_command_s(command, tmp_path):
    fen, path = "B:WK32:BK1", tmp_path / "draw.proof"
    theirs = command("solve", "--fen", fen, "--threads", 1, "--hash", 8, "--proof", path)
    solution = Solver(hash_mib=8).solve(fen)
    assert (solution.verdict, solution.at_least, solution.at_most) == ("draw",) * 3
    assert (str(solution.best_move), solution.nodes) == (theirs["move"], theirs["nodes"])
    proof = Proof(path.read_text())
    proof.check()
    assert proof == solution.proof == pickle.loads(pickle.dumps(proof))
    assert (proof.position, proof.positions) == (Position(fen), theirs["positions"])
    assert [game.tags["Event"] for game in proof.to_pdn()] == [
        "Proof that Black cannot lose",
        "Proof that White cannot lose",
    ]


def test_a_proof_wins_and_needs_its_databases(databases):
    proof = Solver(hash_mib=8, threads=2, databases=databases).solve(FIRST_POSITION).proof
    position = proof.position
    while (verdict := databases.verdict(position)) is None:
        position = position.after(proof.move_at(position) or position.legal_moves()[0])
    assert verdict == ("win" if position.turn == "white" else "loss")
    with pytest.raises(ProofError, match="is lacking"):
        proof.check()
    with pytest.raises(ProofError, match="no move for"):
        Proof(str(proof).replace("result win", "result loss")).check(databases)
    with pytest.raises(ProofError, match="cut off"):
        Proof(str(proof)[:500])


def test_a_win_says_whether_it_fits_the_move_limit(databases):
    solution = Solver(hash_mib=8, databases=databases).solve(FIRST_POSITION)
    assert solution.move_limit == solution.proof.move_limit(databases) == "fits"
    assert solution.proof.move_in(Game(FIRST_POSITION)) == solution.best_move
    assert [databases.move_limit(fen) for fen in ("B:WK32:BK1,K5", "B:WK32:BK1")] == ["fits", None]
    line = Engine(databases=databases).search("B:WK32:BK1,K5", depth=1).lines[0]
    assert line.move_limit == "fits"


def test_work_is_reported_saved_and_restored():
    fen, seen = "B:WK32:BK1,K5", []
    first, second = Solver(hash_mib=8), Solver(hash_mib=8)
    unknown = first.solve(fen, nodes=1)
    assert (unknown.verdict, unknown.proof, unknown.is_out_of_room) == (None, None, False)
    assert first.solve(fen, progress=seen.append).nodes == seen[-1].nodes
    second.restore(fen, first.save())
    assert second.solve(fen, nodes=1).verdict == "win"
    with pytest.raises(ValueError, match="another position"):
        second.restore(FIRST_POSITION, first.save())
    with pytest.raises(ValueError, match="depth"):
        second.solve(fen, depth=3)
