"""The package against the `crownhead` command, and against published counts."""

import csv

import pytest

import crownhead
from crownhead import Databases, Engine, Position, Record

FENS = ["B:W21-32:B1-12", "W:WK19,K23:B12,K28", "B:W11,19,21,25,27,28,30,31:B1-3,5,7,9,12,13"]


@pytest.mark.parametrize("fen", FENS)
def test_moves(command, fen):
    expected = command("moves", "--fen", fen)
    assert str(Position(fen)) == expected["fen"]
    assert sorted(map(str, Position(fen).legal_moves())) == sorted(expected["moves"])


@pytest.mark.parametrize("fen", FENS)
def test_perft(command, fen):
    expected = command("perft", 6, "--divide", "--fen", fen)
    assert crownhead.perft(fen, 6, threads=2, hash_mib=1) == expected["nodes"]
    divide = {str(move): nodes for move, nodes in crownhead.perft_divide(fen, 6).items()}
    assert divide == {each["move"]: each["nodes"] for each in expected["divide"]}


def test_published_perft(root):
    with open(root / "engine/tests/data/perft-start.tsv") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:9]
    for depth, nodes, merged in rows:
        assert crownhead.perft(Position(), int(depth)) == int(nodes)
        assert crownhead.perft(Position(), int(depth), merge_routes=True) == int(merged)


def test_random_games(command):
    expected = command("playout", 500, "--seed", 7)
    totals = crownhead.random_games(Position(), 500, seed=7, backend="scalar")
    for key in ["games", "black_wins", "white_wins", "draws", "plies", "moves_generated"]:
        assert getattr(totals, key) == expected[key]
    assert sum(totals.lengths) == 500


@pytest.mark.parametrize("fen", FENS[:2])
@pytest.mark.parametrize("limit", [{"depth": 7}, {"nodes": 5000}])
def test_search(command, fen, limit):
    [(name, value)] = limit.items()
    options = ["--fen", fen, "--hash", 16, "--threads", 1, "--lines", 2, f"--{name}", value]
    expected = command("search", *options)
    report = Engine().search(fen, lines=2, **limit)
    assert str(report.best_move) == expected["move"]
    assert (report.depth, report.nodes) == (expected["depth"], expected["nodes"])
    assert [(line.score.value, list(map(str, line.moves))) for line in report.lines] == [
        (line["score"], line["pv"]) for line in expected["lines"]
    ]


def test_databases(command, databases, tmp_path):
    command("db", "build", "--pieces", 3, "--db", tmp_path)
    assert Databases(tmp_path).to_bytes() == databases.to_bytes()
    fen = "B:WK32:BK1,K5"
    expected = command("search", "--fen", fen, "--db", tmp_path, "--depth", 5)
    assert databases.value(fen).plies == expected["win_in"]
    assert Engine(databases=databases).search(fen, depth=5).score.value == expected["score"]


def test_review(command, tmp_path):
    text = "1. 11-15 23-18 2. 8-11 18-14 3. 9x18 24-20 *"
    given, written = tmp_path / "given.pdn", tmp_path / "written.pdn"
    given.write_text(text)
    options = ["--depth", 5, "--hash", 16, "--threads", 1, "--output", written]
    expected = command("annotate", given, *options)["moves"]
    record = Record(text)
    review = Engine().review(record, depth=5, book=crownhead.Book())
    assert [(str(one.played), one.score.value, one.mark) for one in review.judgements] == [
        (one["move"], one["score"], one["mark"]) for one in expected
    ]
    review.annotate(record)
    assert record.main_line == Record(written.read_text()).main_line


def test_book(command, tmp_path):
    file, start = tmp_path / "book", Position()
    command("book", "build", file, "--fen", start, "--positions", 20, "--nodes", 200)
    book, moves = crownhead.Book(file), command("book", "probe", "--book", file)["moves"]
    expected = [(each["move"], each["score"]) for each in moves]
    assert [(str(line.moves[0]), line.score.value) for line in book.lines(start)] == expected
    assert crownhead.Book.from_bytes(book.to_bytes()) == book
    with pytest.raises(crownhead.BookError, match="damaged"):
        crownhead.Book.from_bytes(book.to_bytes()[:-1])

    # No search could end in the time that this test has.
    move = crownhead.Opponent(8, book=book).choose(start, time=9999)
    assert move in [line.moves[0] for line in book.lines(start)]
    game = crownhead.Game(moves=book.lines(start)[0].moves)
    game.play(game.position.legal_moves()[0])
    assert Engine().review(game, book=book, depth=1).left_book.ply == len(game.moves) - 1
    assert book.left_at(game) == len(game.moves) - 1
    assert len(crownhead.Book().lines(start)) == len(command("book", "probe")["moves"]) == 7
