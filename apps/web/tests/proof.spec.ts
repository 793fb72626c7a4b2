import type { Locator, Worker } from "@playwright/test";
import { buildDatabases, Engine, init, PdnGame } from "crownhead";
import { expect, test } from "./visitor";

const PROBLEM = "W:W14,18,K23,28:B16,20,K22";

test.beforeEach(async ({ visitor }) => {
  await visitor.arrive("#analyse");
  await visitor.field("Engine").uncheck();
  await visitor.choose("Proof");
});

test("a proof is found, kept, downloaded and played against", async ({ visitor, page }) => {
  await visitor.paste(PROBLEM);
  await expect(visitor.caption).toHaveText("White to move");
  await visitor.press("Prove it");
  await expect(page.locator(".proved")).toContainText("White wins");
  await expect(page.locator(".proved")).toContainText("The win fits the 40-move rule");
  await visitor.press("Main lines");
  await expect(visitor.moves.first()).toBeVisible();
  await visitor.press("Last move");
  await expect(visitor.caption).toHaveText("White wins: Black cannot move");
  await visitor.press("First position");
  await visitor.choose("Proof");
  await page.reload();

  await init();
  const checker = new Engine();
  checker.setDatabases(buildDatabases(4));
  const { text, ...claim } = checker.checkProof(await visitor.download("Download the certificate"));
  expect(claim).toMatchObject({ fen: PROBLEM, verdict: "win" });

  await visitor.press("Play Black against it");
  await expect(visitor.caption).toHaveText("Your move");
  const game = new PdnGame(await visitor.shared("PDN")).toGame();
  expect(game.moves()).toEqual([checker.chooseMove(PROBLEM, { proof: text })]);
  await page.reload();
  await visitor.type(game.position.legalMoves()[0]?.notation ?? "");
  await expect(visitor.moves).toHaveCount(3);
  await expect(page.getByText("By a proof that it wins")).toBeVisible();
  await visitor.press("Offer draw");
  await visitor.press("Yes, offer it");
  await expect(visitor.toast).toContainText("plays on");
});

const numberIn = async (text: Locator) => Number((await text.textContent())?.replace(/\D/g, ""));

test("proving goes on when the board moves, and after it is stopped", async ({ visitor, page }) => {
  const progress = page.getByText(/[1-9][\d,]* positions so far/);
  const status = page.getByRole("group", { name: "Proof" }).getByRole("status");
  const workers: Worker[] = [];
  await visitor.field("Time limit").selectOption("600");
  await visitor.press("Prove it");
  const early = await numberIn(progress);
  page.on("worker", (worker) => workers.push(worker));

  await visitor.type("11-15");
  await expect(page.getByText("The solver is still working")).toBeVisible();
  await expect.poll(() => numberIn(progress)).toBeGreaterThan(early);
  await page.keyboard.press("ArrowLeft");
  await expect(status).toHaveText("Nothing is proved yet…");

  await visitor.press("Stop");
  await expect(status).toContainText("you stopped the solver");
  const stopped = await numberIn(status);
  await visitor.press("Go on");
  expect(await numberIn(progress)).toBeGreaterThanOrEqual(stopped);
  await expect.poll(() => numberIn(progress)).toBeGreaterThan(stopped + 1_000_000);
  // The solver's work is in its worker, so a new worker would have begun from nothing.
  expect(workers).toEqual([]);

  await visitor.paste(PROBLEM);
  await visitor.press("Prove it");
  await expect(page.locator(".proved")).toContainText("White wins");
});

test("a position in the databases has a line, and nobody agrees a draw", async ({
  visitor,
  page,
}) => {
  await visitor.paste("W:WK19,K23:B12,K28");
  await expect(visitor.caption).toHaveText("White to move");
  await visitor.press("Prove it");
  await expect(page.locator(".proved")).toContainText("Known from the 4-piece databases");
  await visitor.press("Main lines");
  await expect(visitor.moves).toHaveCount(61);

  await visitor.paste("B:WK32:BK1");
  await expect(visitor.moves).toHaveCount(0);
  await visitor.choose("Proof");
  await visitor.press("Prove it");
  await expect(page.locator(".proved")).toContainText("It is a draw");
  await visitor.press("Main lines");
  await expect(visitor.moves.first()).toBeVisible();
  await visitor.press("Last move");
  await expect(visitor.caption).toHaveText(/to move|three times/);
});

test("when the memory runs out, the page says what to do", async ({ visitor, page }) => {
  // The least that the page offers would take minutes to fill.
  await page.evaluate(() => sessionStorage.setItem("crownhead.v1.proof.memory", "1"));
  await page.reload();
  await visitor.field("Time limit").selectOption("600");
  await visitor.press("Prove it");
  await expect(page.getByText(/the memory ran out .* Choose more memory/)).toBeVisible();
  await expect(visitor.button("Prove it")).toBeDisabled();
  await visitor.field("Memory").selectOption("64");
  await visitor.press("Prove it");
  await expect(page.getByText(/[1-9][\d,]* positions so far/)).toBeVisible();
});
