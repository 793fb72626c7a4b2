import gzip
import io

import pytest

from crownhead import Game, Move, PdnError, PdnWarning, Record, Variation, read_pdn

TEXT = '[Black "Zoë"]\n1. 11-15 22-18 2. 15x22 1-0\n\n[Black "B"]\n1. 9-13 0-1\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_paths_and_files_read_alike(tmp_path, encoding):
    path, packed = tmp_path / "games.pdn", gzip.compress(TEXT.encode(encoding))
    path.write_text(TEXT, encoding)
    for source in [path, str(path), io.StringIO(TEXT), gzip.GzipFile(fileobj=io.BytesIO(packed))]:
        first, second = read_pdn(source)
        assert (first.tags["Black"], first.result, second.result) == ("Zoë", "1-0", "0-1")
        assert first.to_game().moves[-1] == Move("15x22")


def test_a_long_text_file_is_read_whole():
    game = '[Event "' + "é" * 500 + '"]\n1. 11-15 *\n\n'
    assert list(read_pdn(io.StringIO(game * 300))) == [Record(game)] * 300


def test_a_bad_game_raises_or_is_reported():
    text, errors = "1. 11-15 15-19 *\n\n" + TEXT, []
    with pytest.raises(PdnError, match="game 1, line 1"):
        list(read_pdn(io.StringIO(text)))
    assert len(list(read_pdn(io.StringIO(text), on_error=errors.append))) == 2
    assert len(errors) == 1


def test_a_guess_is_a_warning():
    with pytest.warns(PdnWarning, match="'drawn' is taken for"):
        [record] = read_pdn(io.StringIO("11-15 23-19 drawn"))
    with pytest.warns(PdnWarning, match="'drawn' is taken for"):
        assert Record("11-15 23-19 drawn") == record


def test_the_error_of_a_file_comes_through():
    with pytest.raises(gzip.BadGzipFile):
        list(read_pdn(gzip.GzipFile(fileobj=io.BytesIO(TEXT.encode()))))


def test_a_game_is_written_and_read_back():
    game = Game("W:WK19,K23:B12,K28", ["23-27"])
    game.lose_on_time("black")
    record = Record(game, {"White": "Ann"})
    assert Record(str(record)) == record and record.to_game() == game
    with pytest.raises(TypeError):
        record.tags["White"] = "lost silently"


def test_notes_are_read_and_built():
    aside = Variation([("move", "9-13")])
    line = Variation([("move", "11-15"), ("mark", "!"), ("comment", "good"), ("variation", aside)])
    record = Record("11-15! {good} (9-13) *")
    assert record.main_line == line == Variation(line.items) and line.moves == [Move("11-15")]
    assert "{! good (1. 9-13)}" in record.portable()
    record.main_line = aside
    assert record.to_game().position == aside.end
