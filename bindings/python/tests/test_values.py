import copy
import pickle
from xml.etree import ElementTree

import pytest

import crownhead
from crownhead import Ballot, Databases, Engine, Game, Move, Position, Record, Weights

FORK = "B:W14,15,22,23:B10,11"


@pytest.fixture(scope="module")
def values(databases):
    game = Game("B:W19:B10", ["10-15", "19x10"])
    report, review = Engine().search(Position(), depth=3), Engine().review(game, depth=3)
    return [
        *(Position(FORK), Move("7x16x23"), Ballot(4), game.outcome, Weights()),
        *(report, report.score, report.lines[0], review, review.judgements[0]),
        *(databases.value("B:WK32:BK1,K5"), databases.slices()[0]),
        *(Record("11-15! {a} (9-13) *").main_line, crownhead.random_games(Position(), 5)),
    ]


def test_values_print_compare_hash_and_pickle(values):
    for value in values:
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            twin = pickle.loads(pickle.dumps(value, protocol))
            assert twin == value and hash(twin) == hash(value) and str(twin) == str(value)
        assert type(value).__name__ in repr(value) and " object at " not in repr(value)
    assert len(set(values)) == len(values)


def test_what_changes_pickles_but_does_not_hash():
    game = Game(moves=["11-15", "22-18"])
    game.resign("white")
    for value in [game, Record(game, {"Event": 'The "Open" ½'})]:
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
        with pytest.raises(TypeError):
            hash(value)


def test_a_stored_pickle_still_loads():
    stored = b'c__builtin__\ngetattr\n(ccrownhead\nPosition\nV_restore\ntR(V"W:WK19:B12"\ntR.'
    assert pickle.loads(stored) == Position("W:WK19:B12")


def test_engines_and_databases_pickle(databases, tmp_path):
    engine = pickle.loads(pickle.dumps(Engine(hash_mib=2, threads=2, databases=databases)))
    assert (engine.hash_mib, engine.threads, engine.databases.max_pieces) == (2, 2, 3)
    assert pickle.loads(pickle.dumps(Databases.build(2, tmp_path))).folder == tmp_path


def test_order_and_repr():
    assert Move("9-13") < Move("10-14") and Ballot(1) < Ballot(2)
    assert Position("B:W30:B1") < Position("W:W30:B1")
    for value in [Position(FORK), Move("9-13"), Ballot(7)]:
        assert eval(repr(value), vars(crownhead)) == value
    assert Position() != str(Position())


def test_pictures_are_svg():
    game = Game(moves=["11-15"])
    for value in [Position(), game, Engine().review(game, depth=2)]:
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")
        assert "<&>" in "".join(ElementTree.fromstring(value.svg(title="<&>")).itertext())


def test_a_position_answers_questions():
    position = Position("W:WK19,23:B12,K28")
    assert (position.turn, position.pieces()) == ("white", [12, 19, 23, 28])
    assert (position.men("white"), position.kings("black")) == ([23], [28])
    assert (position.piece_at(19), position.piece_at(1)) == (("white", "king"), None)
    assert position.flipped().flipped() == position.with_turn("white") == position
    assert (position, Move("23-18")) in position.after("23 18").predecessors()
    assert Position("B:W5:B27").crowns("27-32")


def test_moves_and_actions():
    position = Position("B:W11,19:B7")
    move = position.parse_move("7x23")
    assert (move.from_square, move.to_square, move.path) == (7, 23, [7, 16, 23])
    assert (move.captured, position.notation(move)) == ([11, 19], "7x23")
    assert Move.from_bits(move.to_bits()) == move
    assert position.to_actions(move) == [38, 15]
    assert (position.to_move([38, 15]), position.to_move([38])) == (move, None)
    assert [position.select(picked) for picked in ([7], [7, 16, 23])] == [([16], None), ([], move)]


def test_a_game_keeps_its_history():
    shuffle = ["1-5", "32-28", "5-1", "28-32"] * 2
    game = Game("B:WK32:BK1", shuffle)
    assert (game.outcome.reason, game.outcome.winner, game.occurrences) == ("repetition", None, 3)
    with pytest.raises(crownhead.GameOverError, match="three times"):
        game.play("1-5")
    twin = game.copy()
    assert (game.undo(), game.outcome, game.undone_moves) == (Move("28-32"), None, [Move("28-32")])
    assert game != twin and game.redo() and game == twin

    game = Game("B:WK32:BK1", shuffle, draw_policy="on_claim")
    assert game.outcome is None and game.claim_draw() == game.outcome == twin.outcome


def test_ballots():
    assert (len(Ballot.all()), len(Ballot.played())) == (174, 156)
    assert Ballot.of(Game(moves=Ballot(9).moves)) == Ballot(9)


def test_weights_round_trip(tmp_path):
    (path := tmp_path / "weights.bin").write_bytes(Weights().to_bytes())
    assert Weights(path) == Weights.from_parts(*Weights().to_parts()) == Weights()
    assert Weights().evaluate("B:W22-32:B1-12") > 30
