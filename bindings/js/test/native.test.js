// The same answers as the command, which is $CROWNHEAD or else on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Book, buildDatabases, Engine, EngineWorker, init, PdnGame, perft } from "crownhead";
import { playouts, Position, tables } from "crownhead";

await init();

const FENS = ["B:W21-32:B1-12", "W:WK19,K23:B12,K28", "B:W14,15,22,23,K30:BK10,11"];
const PDN = `[Black "Ann"] 1. 11-15 {Old} 23-19 (22-18 15x22) 2. 8-11 22-17 3. 15-18?! 19-15 *`;

const command = (words, input) =>
  execFileSync(process.env.CROWNHEAD ?? "crownhead", words.split(" "), { input, encoding: "utf8" });
const json = (words) => JSON.parse(command(`${words} --json`));
const path = ({ path, captured }) => path.join(captured.length > 0 ? "x" : "-");

test("moves", () => {
  for (const fen of FENS) {
    const [position, native] = [new Position(fen), json(`moves --fen ${fen}`)];
    assert.equal(position.fen, native.fen);
    assert.deepEqual(position.legalMoves().map(path).sort(), native.moves.sort());
  }
});

test("the search, node for node", () => {
  for (const fen of FENS) {
    for (const options of [{ depth: 16 }, { nodes: 200_000 }, { depth: 8, lines: 3 }]) {
      const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
      const native = json(`search --db none --hash 16 --fen ${fen} ${flags.join(" ")}`);
      const report = new Engine().search(fen, options);
      assert.deepEqual(
        [path(report.bestMove), report.depth, report.nodes],
        [native.move, native.depth, native.nodes],
      );
      assert.deepEqual(
        report.lines.map(({ score, moves }) => [score.value, score.winIn, moves.map(path)]),
        native.lines.map((line) => [line.score, line.win_in, line.pv]),
      );
    }
  }
});

test("the built-in book, and one from a file", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "book"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [file, worker] = [join(folder, "own.book"), new EngineWorker()];
  const { positions } = json(`book build ${file} --fen ${FENS[0]} --positions 20 --nodes 200`);
  const bytes = readFileSync(file);
  assert.equal(new Book(bytes).size, positions);
  assert.throws(() => new Book(bytes.subarray(0, -1)), /damaged/);
  assert.throws(() => new Engine().chooseMove(FENS[0], { book: true }), /book/);

  for (const [name, book] of Object.entries({ builtin: new Book(), [file]: new Book(bytes) })) {
    const native = json(`book probe --book ${name}`).moves;
    assert.deepEqual(
      book.lines(FENS[0]).map(({ score, moves }) => [score.value, moves.map(path)]),
      native.map(({ score, pv }) => [score, pv]),
    );
    // No search could end in the time that this test has.
    const move = await worker.chooseMove(FENS[0], { level: 8, timeMs: 9e6, book });
    assert.ok(native.some((known) => known.move === path(move)));

    const game = "1. 11-15 23-18 2. 8-11 18-14 3. 9x18 24-20 *";
    const notes = JSON.parse(command(`annotate - --depth 1 --json --book ${name}`, game));
    const { leftBookPly } = await worker.review(game, { depth: 1, book });
    assert.ok(leftBookPly > 0 || name === file);
    assert.equal(leftBookPly, notes.left_book_ply);
    assert.equal(book.leftAt(new PdnGame(game).toGame()), leftBookPly);
  }
});

test("perft and random games, on both back ends", () => {
  for (const fen of FENS) {
    const count = json(`perft 8 --divide --fen ${fen}`);
    const totals = json(`playout 3000 --seed 7 --fen ${fen}`);
    for (const backend of ["scalar", undefined]) {
      const divided = perft(fen, 8, { backend, divide: true });
      assert.deepEqual(
        Object.fromEntries(divided.divide.map(({ move, nodes }) => [path(move), Number(nodes)])),
        Object.fromEntries(count.divide.map(({ move, nodes }) => [move, nodes])),
      );
      assert.equal(perft(fen, 8, { backend, hashMiB: 4 }).nodes, BigInt(count.nodes));
      const own = playouts(fen, 3000, { backend, seed: 7 });
      assert.deepEqual(
        [own.blackWins, own.whiteWins, own.draws, own.plies, own.movesGenerated],
        [totals.black_wins, totals.white_wins, totals.draws, totals.plies, totals.moves_generated],
      );
      assert.deepEqual([divided.backend, own.backend], Array(2).fill(backend ?? "simd128"));
    }
  }
});

test("PDN, a review and a diagram", () => {
  const game = new PdnGame(PDN);
  assert.equal(game.text.trim(), command("pdn format -", PDN).trim());
  assert.equal(game.toPortable().trim(), command("pdn format --portable -", PDN).trim());
  const review = new Engine().review(game, { depth: 8 });
  assert.equal(review.pdn.trim(), command("annotate - --db none --hash 16 --depth 8", PDN).trim());
  const renamed = (record) => record.withTag("Event", "Later").text;
  assert.equal(new PdnGame(renamed(game)).withReview(review).text, renamed(new PdnGame(review.pdn)));
  assert.equal(new Position(FENS[1]).toSvg(), command(`show --svg --fen ${FENS[1]}`));
});

test("databases, byte for byte", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "crownhead-"));
  t.after(() => rmSync(folder, { recursive: true }));
  json(`db build --pieces 3 --db ${folder}`);
  const names = readdirSync(folder).filter((name) => /^\dk\dm/.test(name));
  const files = names.map((name) => readFileSync(join(folder, name)));
  const built = Buffer.from(buildDatabases(3));
  assert.equal(built.length, Buffer.concat(files).length);
  assert.ok(files.every((file) => built.includes(file)));
});

test("a proof passes the command's checker", (t) => {
  const file = join(tmpdir(), `crownhead-${process.pid}.proof`);
  t.after(() => rmSync(file));
  const { proof } = new Engine().solve("B:WK32:BK1", { nodes: 10_000_000 });
  writeFileSync(file, proof.text);
  const checked = json(`proof check ${file} --db none`);
  assert.deepEqual([checked.result, checked.positions], ["draw", proof.positions]);
});

test("the tables", () => {
  assert.equal(tables.source(), command("tables --source"));
  for (const native of command("tables --json").trim().split("\n").map(JSON.parse)) {
    const { blackMan, whiteMan, king, source } = tables.square(native.square);
    const plain = ({ steps, jumps }) => ({
      steps: steps.squares,
      jumps: jumps.sort((a, b) => a.over - b.over),
    });
    assert.deepEqual(
      [blackMan, whiteMan, king].map(plain),
      [native.black_man, native.white_man, native.king],
    );
    assert.ok(source.includes(`const JUMPS_FROM_${native.square}:`));
  }
});
