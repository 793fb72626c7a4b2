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
  await expect(visitor.toast).toContainText("plays on");
});

test("proving ends when it is stopped, or the board moves on", async ({ visitor, page }) => {
  await visitor.field("Time limit").selectOption("600");
  await visitor.press("Prove it");
  await expect(page.getByText(/[1-9][\d,]* positions so far/)).toBeVisible();
  await visitor.press("Stop");
  await visitor.press("Prove it");
  await visitor.type("11-15");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await page.keyboard.press("ArrowLeft");
  await expect(visitor.button("Prove it")).toBeVisible();
});
