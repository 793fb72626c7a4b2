import assert from "node:assert/strict";
import { test } from "node:test";
import { ballots, Game, init, PdnGame, Position, readPdn, squares, tables } from "crownhead";

assert.throws(() => new Position(), /await init\(\) first/);
await assert.rejects(init("no such file"), /ENOENT/);
await init();

const FORK = "B:W14,15,22,23:B10,11";

test("a position is a value", () => {
  const position = new Position("w:b12,k28:wk19,k23");
  assert.equal(JSON.stringify(position), '"W:WK19,K23:B12,K28"');
  assert.deepEqual(position.pieceAt(28), { color: "black", kind: "king" });
  assert.equal(position.pieceAt(1), null);
  assert.ok(Position.fromPieces(position.pieces(), position.turn).equals(position));
  assert.equal(position.flipped().flipped().key, position.key);
  assert.notEqual(position.withTurn("black").key, position.key);
  assert.equal(position.after("23-27").fen, position.after(position.parseMove("23 27")).fen);
  assert.deepEqual(squares()[3], { square: 4, row: 0, column: 0 });
});

test("a game refuses a misspelt option, and any move after its end", () => {
  assert.throws(() => new Game(undefined, { drawOnclaim: true }), /no option "drawOnclaim"/);
  const game = new Game("B:W18:B14");
  game.play("14x23");
  assert.throws(() => game.play("11-15"), /the game is over/);
  assert.throws(() => game.playAll([{ path: [11, 15] }]), /the game is over/);
});

test("a move is entered click by click", () => {
  const position = new Position(FORK);
  assert.deepEqual(position.select([]).next, [10, 11]);
  const halfway = position.select([10, 17]);
  assert.deepEqual([halfway.next, halfway.move], [[26], null]);
  assert.deepEqual(halfway.pieces.map(({ square }) => square), [11, 15, 17, 22, 23]);
  assert.deepEqual(position.select([10, 17, 26]).move, {
    notation: "10x17x26",
    from: 10,
    to: 26,
    path: [10, 17, 26],
    captured: [14, 22],
    crowns: false,
  });
});

test("several moves are made, or none of them", () => {
  const game = new Game();
  game.playAll(["11-15", { path: [22, 18] }]);
  assert.throws(() => game.playAll(["15x22", "21-17"]), /a capture is compulsory/);
  assert.deepEqual(game.moves().map(({ notation }) => notation), ["11-15", "22-18"]);
});

test("bad input is an error in the engine's words", () => {
  const [position, man] = [new Position(FORK), { square: 1, color: "black", kind: "man" }];
  for (const [bad, message] of [
    [() => new Position("B:W1:B1"), /square 1 /],
    [() => new Position(7), /^fen: invalid type/],
    [() => position.after("11-16"), /^a capture is compulsory/],
    [() => position.after({ path: [9, 13] }), /^square 9 is empty$/],
    [() => position.after(undefined), /^a move is a text/],
    [() => position.select([266]), /^squares: /],
    [() => position.pieceAt(1.5), /^square: /],
    [() => position.toSvg({ botom: "white" }), /no option "botom"/],
    [() => Position.fromPieces([man, man], "black"), /^square 1 is given twice$/],
    [() => Game.fromBallot(175), /no ballot has that number/],
    [() => Game.fromJSON({ ...new Game().toJSON(), moves: ["22-18"] }), /ply 1, 22-18/],
    [() => new Game().claimDraw(), /no draw to claim/],
    [() => new PdnGame("1. 11-15 15-19"), /^game 1, line 1, column 10/],
    [() => [...readPdn(7)], /bytes are/],
  ]) {
    assert.throws(bad, { message });
  }
});

test("a game ends, is taken back and is stored", () => {
  const game = Game.fromBallot(4);
  assert.deepEqual([game.ballot, game.moves()], [4, ballots()[3].moves]);
  game.resign("white");
  const outcome = { reason: "resignation", winner: "black", text: "Black wins: White resigned" };
  assert.throws(() => game.play(game.position.legalMoves()[0]), /the game is over/);
  assert.ok(game.undo());
  assert.deepEqual([game.outcome, game.positions().length], [null, 3]);
  assert.deepEqual([game.redo(), game.redo()], [true, false]);
  assert.deepEqual(Game.fromJSON(JSON.parse(JSON.stringify(game))).outcome, outcome);
  assert.deepEqual(new PdnGame(game.toPdn()).toGame().outcome, outcome);
  assert.equal(new PdnGame().withOutcomeOf(game).result, "1-0");
  assert.equal(new Game().undo(), false);
});

test("values work behind a proxy, where view libraries keep them", () => {
  const game = new Proxy(new Game(), {});
  game.play("11-15");
  assert.equal(new Proxy(game.position, {}).turn, "white");
});

test("a repetition draws, at once or when it is claimed", () => {
  for (const drawOnClaim of [false, true]) {
    const game = new Game("B:WK32:BK1", { drawOnClaim });
    for (const move of "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32".split(" ")) game.play(move);
    assert.deepEqual([game.outcome === null, game.reversiblePlies], [drawOnClaim, 8]);
    assert.equal(game.claimableDraw.reason, "repetition");
    game.claimDraw();
    assert.equal(game.outcome.reason, "repetition");
  }
});

test("PDN goes through a tree with nothing dropped", () => {
  const game = new PdnGame(`% Prose\n[Black "Åse <b>"] [Note "a"] [Note "b"]
    {first} 1. 11-15?! $7 {why} (1. 9-13 22-18 (21-17 {deep})) 23-19 /FEN "${FORK}"/ 11x25 0-1`);
  const line = game.line();
  assert.deepEqual(
    line.items.map(({ type }) => type),
    ["comment", "move", "mark", "glyph", "comment", "variation", "move", "setup", "move"],
  );
  assert.equal(game.withLine(line).text, game.text);
  assert.match(game.text, /^% Prose\n/);
  assert.deepEqual([game.title, game.tag("note")], ["Åse <b> v ?, 0-1", "a"]);
  assert.deepEqual([game.plyOf(line.items[1].fen), game.plyOf("B:W32:B1")], [1, null]);
  const promoted = game.withLine(line.items[5]).withTag("White", 'B "B" \ud800');
  assert.match(promoted.text, /1\. 9-13 22-18 \(1\.\.\. 21-17 \{deep\}\)/);
  assert.equal(promoted.tag("White"), 'B "B" \ufffd');
  const illegal = { start: line.start, items: [{ type: "move", move: "22-18" }] };
  assert.throws(() => game.withLine(illegal), /the opponent's/);
});

test("variations nest as deep as the engine allows", () => {
  const game = new PdnGame(`1. 11-15 ${"(9-13 ".repeat(256)}${")".repeat(256)}`);
  const line = game.line();
  assert.equal(game.withLine(line).text, game.text);
  const deeper = { ...line, items: [line.items[0], { type: "variation", ...line }] };
  assert.throws(() => game.withLine(deeper), /nested more than 256/);
});

test("a file is read past its bad games, in any encoding", () => {
  const text = `[Black "Åse"] 1. 11-15 1-0\n\n[Black "B"] 1. 11-19 *\n\n[Black "C"] 9-13 *\n\nThe end`;
  const encoded = [Buffer.from(text, "latin1"), Buffer.from(`\ufeff${text}`, "utf16le")];
  for (const input of [text, ...encoded, new TextEncoder().encode(text).buffer]) {
    const [first, bad, third, rest] = readPdn(input);
    assert.deepEqual([first.game.tag("Black"), third.game.toGame().moves().length], ["Åse", 1]);
    assert.match(bad.message, /^game 2, line 3/);
    assert.deepEqual([bad.text.trim(), rest.text.trim()], ['[Black "B"] 1. 11-19 *', "The end"]);
  }
});

test("the masks of the directions add up to the engine's", () => {
  for (const fen of [FORK, "W:WK19,K23,32:B12,K16,K28"]) {
    const masks = tables.masks(fen);
    for (const name of ["movers", "jumpers"]) {
      const union = masks.directions.reduce((word, way) => word | way[name].word, 0);
      assert.equal(union >>> 0, masks[name].word);
    }
  }
  assert.equal(tables.masks("B:W:B10").own.word, 2 ** tables.square(10).bit);
});
