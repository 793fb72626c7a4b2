/** A finished game and its review are the player's work, which no click may lose. */

import { expect, test, type Visitor } from "./visitor";

const LONG = "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13 4. 15-18 24-20 5. 11-15 28-24 *";

test.beforeEach(async ({ visitor }) => {
  await visitor.arrive("#analyse");
  await visitor.field("Engine").uncheck();
  await visitor.go("Play");
});

async function resignAfterTwoPlies(visitor: Visitor): Promise<void> {
  await visitor.newGame("Two people");
  await visitor.type("11-15 23-19");
  await visitor.resign();
}

test("resigning and agreeing a draw are asked about first", async ({ visitor, page }) => {
  await visitor.newGame("Two people");
  for (const button of ["Resign", "Agree draw"]) {
    await visitor.button(button).dblclick();
    await expect(page.getByRole("dialog")).toBeVisible();
    await visitor.press("Play on");
    await expect(visitor.caption).toHaveText("Black to move");
  }
  await visitor.press("Agree draw");
  await visitor.press("Yes, agree it");
  await expect(visitor.caption).toContainText(/agree/i);
});

test("taking back from a finished game leaves that game whole", async ({ visitor, page }) => {
  await visitor.newGame("Two people", "B:W19:B10");
  await visitor.type("10-15 19x10");
  await visitor.press("Take back");
  await expect(visitor.moves).toHaveText(["10-15"]);
  await visitor.press("Take back");
  await page.reload();
  await visitor.expectOwnGames("0 moves", "0-1");
  await visitor.games.last().getByRole("button").first().click();
  await expect(visitor.moves).toHaveText(["10-15", "19x10"]);
  await expect(visitor.caption).toHaveText("White wins: Black cannot move");
});

test("a move after the end begins a variation, and the review stays", async ({ visitor, page }) => {
  await resignAfterTwoPlies(visitor);
  await visitor.press("Review the game");
  await expect(page.locator(".summary")).toBeVisible();
  await visitor.type("8-11 22-17");
  await expect(visitor.caption).toHaveText("Black to move");
  await expect(page.locator(".summary")).toBeVisible();
  expect(await visitor.movetext()).toMatch(/23-19 .*\(2\. 8-11 22-17\) \*$/);
  expect(await visitor.result()).toBe("0-1");
  await visitor.go("Play");
  await expect(visitor.moves).toHaveText(["11-15", "23-19"]);
  await expect(visitor.caption).toHaveText("White wins: Black resigned");

  await visitor.paste("1. 9-13 1-0");
  await expect(visitor.moves).toHaveText(["9-13"]);
  await visitor.press("Last move");
  await visitor.type("22-18");
  expect(await visitor.movetext()).toBe("1. 9-13 (1... 22-18) *");
  expect(await visitor.result()).toBe("1-0");
});

test("another main line goes into a copy that has no result", async ({ visitor, page }) => {
  await resignAfterTwoPlies(visitor);
  await visitor.press("Analyse");
  await visitor.type("8-11");
  await visitor.press("Promote the variation");
  expect(await visitor.movetext()).toBe("1. 11-15 23-19 2. 8-11 *");
  expect(await visitor.result()).toBe("*");
  await page.keyboard.press("Control+z");
  await visitor.expectOwnGames(/0-1Played/);

  await visitor.go("Analyse");
  await visitor.moves.last().click();
  await visitor.press("Delete from here");
  await expect(visitor.toast).toContainText("the game itself stays in My games");
  expect(await visitor.movetext()).toBe("1. 11-15 *");
  expect(await visitor.result()).toBe("*");
  await visitor.expectOwnGames("Analysis", /0-1Played/);
  await visitor.go("Play");
  await expect(visitor.moves).toHaveText(["11-15", "23-19"]);
});

test("a played game keeps its review, in one row", async ({ visitor, page }) => {
  await resignAfterTwoPlies(visitor);
  await visitor.press("Review the game");
  await visitor.press("Review again");
  await expect(visitor.button("Review again")).toBeVisible();
  await page.reload();
  await expect(page.locator(".summary")).toBeVisible();
  await visitor.press("New");
  await visitor.expectOwnGames("Played");
  await visitor.games.getByRole("button").first().click();
  await visitor.press("See the review");
  await expect(page.locator(".summary")).toBeVisible();
  await visitor.expectOwnGames("Played");
});

test("notes on a game outlast the moves that follow, and taking back", async ({ visitor }) => {
  await visitor.newGame("Two people");
  await visitor.type("11-15");
  await visitor.press("Analyse");
  await visitor.field("Comment").fill("Old Faithful");
  await visitor.type("22-18");
  await visitor.go("Play");
  await visitor.type("23-19 8-11");
  await visitor.press("Take back");
  const noted = "1. 11-15 {Old Faithful} (1... 22-18)";
  expect(await visitor.movetext()).toBe(`${noted} 1... 23-19 *`);
  await visitor.press("Take back");
  await visitor.press("Take back");
  await visitor.expectOwnGames("0 moves", "1 move");
  await visitor.games.last().getByRole("button").first().click();
  expect(await visitor.movetext()).toBe(`${noted} *`);
});

test("stopping a second review keeps the complete one", async ({ visitor, page }) => {
  await visitor.paste(LONG);
  await expect(visitor.moves).toHaveCount(10);
  await visitor.choose("Review");
  await visitor.press("Review the game");
  const summary = await page.locator(".summary").textContent();
  const pdn = await visitor.shared("PDN");
  await visitor.press("Review again");
  // The page itself presses Stop as the first move is judged, so the review cannot finish first.
  await visitor.button("Stop").evaluate((stop: HTMLElement) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(".graph")) return;
      watcher.disconnect();
      stop.click();
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await expect(page.locator(".summary")).toHaveText(summary ?? "");
  await expect(visitor.toast).toContainText("The earlier review got further");
  expect(await visitor.shared("PDN")).toBe(pdn);
});
