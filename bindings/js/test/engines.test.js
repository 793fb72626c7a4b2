import assert from "node:assert/strict";
import { test } from "node:test";
import { buildDatabases, Engine, EngineWorker, Game, init, perft, Position } from "crownhead";

await init();

const [START, ENDING] = [new Position(), "B:WK32:BK1,K2"];
const untimed = (result) => ({ ...result, timeMs: 0 });

test("a time limit ends a search, so the engine has the host's clock", () => {
  assert.ok(new Engine().search(START, { timeMs: 100 }).timeMs > 0);
});

test("bad options are refused by name, and the engine goes on", () => {
  const engine = new Engine();
  for (const [bad, message] of [
    [() => engine.search(START), /needs a limit/],
    [() => engine.search(START, { depth: 0 }), /^depth 0 is out of range/],
    [() => engine.search(START, { depth: 1, timeMs: NaN }), /^timeMs: /],
    [() => engine.search(START, { timeMs: -1 }), /^timeMs: /],
    [() => engine.search(START, { depth: 1, line: 2 }), /no option "line"/],
    [() => engine.search(START, { depth: 1, rootMoves: ["22-18"] }), /the opponent's/],
    [() => engine.search("B:W32:B", { depth: 1 }), /Black cannot move/],
    [() => engine.search(START, { depth: 99, onProgress: () => engine.close() }), /onProgress/],
    [() => engine.chooseMove(START, { level: 9 }), /a number from 1 to 8/],
    [() => engine.setDatabases(new Uint8Array(99)), /./],
    [() => new Engine({ hashMiB: 4096 }), /not enough memory/],
    [() => perft(START, 13, { onProgress: () => assert.fail("enough") }), /^enough$/],
    [() => buildDatabases(99), /99/],
  ]) {
    assert.throws(bad, { name: /^(Assertion)?Error$/, message });
  }
  assert.equal(engine.search(START, { depth: 3, rootMoves: ["9-13"] }).bestMove.notation, "9-13");
  engine.close();
  assert.throws(() => engine.newGame(), /closed/);
});

test("a high level beats a low one, and a seed repeats the game", () => {
  const [engine, games] = [new Engine(), [new Game(), new Game()]];
  for (const game of games) {
    while (!game.outcome) {
      game.play(engine.chooseMove(game, { level: game.position.turn === "black" ? 6 : 1, seed: 1 }));
    }
  }
  assert.equal(games[0].outcome.winner, "black");
  assert.equal(games[0].toPdn(), games[1].toPdn());
});

test("a worker answers as this thread does, in turn, and past an error", async () => {
  const [worker, engine, game] = [new EngineWorker(), new Engine(), new Game("B:W19:B10")];
  game.play("10-15");
  const depths = [];
  const [report, refusal, review, move, count, totals] = await Promise.all([
    worker.search(START, { depth: 6, onProgress: ({ depth }) => depths.push(depth) }),
    worker.search("nonsense").catch((error) => error),
    worker.review(game, { depth: 6 }),
    worker.chooseMove(START, { level: 2, seed: 5 }),
    worker.perft(START, 7),
    worker.playouts(START, 100),
    worker.newGame(),
  ]);
  assert.deepEqual(untimed(report), untimed(engine.search(START, { depth: 6 })));
  assert.deepEqual(depths, [1, 2, 3, 4, 5, 6]);
  assert.match(refusal.message, /at character 1/);
  assert.deepEqual(review, engine.review(game, { depth: 6 }));
  assert.deepEqual([review.judgements[0].mark, review.losingPly], ["??", 0]);
  assert.deepEqual(move, engine.chooseMove(START, { level: 2, seed: 5 }));
  assert.deepEqual([count.nodes, totals.games], [179_740n, 100]);
});

test("endless work is aborted, reports no more, and leaves the databases", async () => {
  const worker = new EngineWorker();
  await worker.setDatabases(await worker.buildDatabases(3));
  await assert.rejects(worker.setDatabases(new Uint8Array(99)));
  for (const begin of [
    (options) => worker.search(START, options),
    (options) => worker.playouts(START, 1e12, options),
    (options) => worker.buildDatabases(6, options),
  ]) {
    const stop = new AbortController();
    let reports = 0;
    const onProgress = () => stop.abort(`stopped after ${++reports}`);
    const [running, waiting] = [0, 1].map(() => begin({ signal: stop.signal, onProgress }));
    const next = worker.probe(ENDING);
    await assert.rejects(running, /^stopped after 1$/);
    await assert.rejects(waiting, /^stopped after 1$/);
    const { verdict, plies, line, moves } = await next;
    assert.deepEqual([verdict, line.length, moves[0].plies, reports], ["win", plies, plies, 1]);
  }
  assert.ok((await worker.search(ENDING, { depth: 1 })).score.proven);
  assert.equal(await worker.probe(START), null);
  await assert.rejects(worker.perft(START, 30, { signal: AbortSignal.timeout(50) }), /timeout/);
});

test("a worker's failures reject its calls", async () => {
  await assert.rejects(new EngineWorker({ hashMiB: 0 }).newGame(), /out of range/);
  const worker = new EngineWorker();
  await assert.rejects(worker.search(START, { onProgress: () => assert.fail("mine") }), /mine/);
  const endless = [worker.search(START), worker.search(START)];
  worker.close();
  await Promise.all(endless.map((search) => assert.rejects(search, { name: "AbortError" })));
  await assert.rejects(worker.newGame(), /closed/);
});

test("a proof is found in a worker, checked, and wins against the best defence", async () => {
  const [fen, databases] = ["W:WK19,K23:B12,K28", buildDatabases(3)];
  const [worker, engine] = [new EngineWorker(), new Engine()];
  await worker.setDatabases(databases);
  const early = await worker.solve(fen, { nodes: 10, hashMiB: 32 });
  assert.equal(early.verdict, null);
  const { verdict, proof } = await worker.solve(fen, { hashMiB: 32 });
  assert.equal(verdict, "win");
  assert.match(proof.mainLines[0], /Proof that White wins/);

  assert.throws(() => engine.checkProof(proof.text), /database/);
  engine.setDatabases(databases);
  assert.deepEqual(engine.checkProof(proof.text), proof);
  assert.throws(() => engine.checkProof(proof.text.replace("result win", "result loss")));
  assert.throws(() => engine.solve(fen), /needs a limit/);

  const game = new Game(fen, { drawOnClaim: true });
  while (!game.outcome && game.moves().length < 2000) {
    const options = game.position.turn === "white" ? { proof: proof.text } : { level: 8 };
    game.play(engine.chooseMove(game, { ...options, depth: 6 }));
  }
  assert.equal(game.outcome?.winner, "white");
});
