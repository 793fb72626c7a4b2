import { Book, Game, Position, init, type Move } from "crownhead";
import { expect, test } from "./visitor";

test.beforeEach(({ visitor }) => visitor.arrive("#analyse"));

test("variations are made, walked, promoted, deleted and brought back", async ({
  visitor,
  page,
}) => {
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await visitor.field("Engine").uncheck();
  await visitor.type("11-15 23-19 8-11");
  await keys("ArrowLeft", "ArrowLeft");
  await visitor.type("22-18 15x22");
  await visitor.field("Comment").pressSequentially("The Single Corner");
  await visitor.press("Mark as good");
  await keys("Home", "ArrowRight");
  await visitor.type("24-20");
  const first = "1. 11-15 23-19 (1... 22-18 2. 15x22! {The Single Corner}) (1... 24-20) 2. 8-11 *";
  expect(await visitor.movetext()).toBe(first);

  await keys("ArrowUp", "End");
  await expect(visitor.field("Comment")).toHaveValue("The Single Corner");
  await visitor.press("Promote the variation");
  expect(await visitor.movetext()).toBe(
    "1. 11-15 22-18 (1... 23-19 2. 8-11) (1... 24-20) 2. 15x22! {The Single Corner} *",
  );
  await keys("ArrowLeft", "Delete");
  expect(await visitor.movetext()).toBe("1. 11-15 23-19 (1... 24-20) 2. 8-11 *");
  await keys("Control+z", "Control+z");
  expect(await visitor.movetext()).toBe(first);
});

test("a double click deletes one move", { tag: "@chromium" }, async ({ visitor }) => {
  await visitor.type("11-15 23-19");
  await visitor.button("Delete from here").dblclick();
  expect(await visitor.movetext()).toBe("1. 11-15 *");
});

test("the book offers its moves, and says where the game left it", async ({ visitor, page }) => {
  const book = page.getByRole("group", { name: "Opening book" });
  await visitor.field("Engine").uncheck();
  await book.getByRole("button", { name: /^11-15 / }).click();
  await init();
  const known = new Book();
  const game = new Game();
  game.play("11-15");
  let stray: Move | undefined;
  while (!stray) {
    const offered = known.lines(game).map(({ moves }) => moves[0].notation);
    expect(offered).not.toEqual([]);
    stray = game.position.legalMoves().find(({ notation }) => !offered.includes(notation));
    game.play(stray ?? offered[0] ?? "");
  }
  game.play(game.position.legalMoves()[0] ?? "");
  for (const { notation } of game.moves().slice(1)) await visitor.type(notation);
  await expect(book).toHaveText(new RegExp(`Left with \\S+ ${stray.notation}$`));
  await book.getByRole("button").click();
  await expect(page.locator(".step[aria-current=true] > span")).toHaveText(stray.notation);
  await visitor.paste("W:WK19,K23:B12,K28");
  await expect(book).toContainText("Not in the book");
});

test("a game that follows the book to the end of a line has not left it", async ({
  visitor,
  page,
}) => {
  await init();
  const game = new Game();
  const known = new Book();
  for (let best; (best = known.lines(game)[0]);) game.play(best.moves[0]);
  const last = game.moves().at(-1)?.notation ?? "";
  const book = page.getByRole("group", { name: "Opening book" });
  await visitor.field("Engine").uncheck();
  await visitor.paste(game.toPdn());
  await expect(visitor.moves).toHaveCount(game.moves().length);
  await visitor.press("Last move");
  const words = new RegExp(`The line ends with \\S+ ${last}$`);
  await expect(book).toHaveText(words);
  await visitor.type(game.position.legalMoves()[0]?.notation ?? "");
  await expect(visitor.moves).toHaveCount(game.moves().length + 1);
  await expect(book).toHaveText(words);
  await visitor.choose("Review");
  await visitor.press("Review the game");
  await expect(page.locator(".summary")).toContainText("The first move that the book lacks is");
});

test("a variation that goes on from a move, and a set-up, can be edited too", async ({
  visitor,
  page,
}) => {
  await visitor.paste(`1. 11-15 (1... 22-18 {a}) 23-19 {b} /FEN "B:W19:B10"/ 1. 10-14 *`);
  await page.getByRole("button", { name: "White 22-18" }).click();
  await visitor.press("Promote the variation");
  expect(await visitor.movetext()).toMatch(
    /^1\. 11-15 22-18 \{a\} \(1\.\.\. 23-19 \{b\} \/FEN "B:W19:B10"\/ \d\. 10-14\) \*$/,
  );
  await page.getByRole("button", { name: "Black 10-14" }).click();
  expect(await visitor.shared("FEN")).toBe("W:W19:B14");
});

test("a very long game is listed in part, and a longer one is refused", async ({
  visitor,
  page,
}) => {
  const shuffles = (times: number) =>
    `[FEN "B:WK32:BK1"] 1. ${"1-5 32-28 5-1 28-32 ".repeat(times)}*`;
  await visitor.field("Engine").uncheck();
  await visitor.paste(shuffles(500));
  await expect(page.getByText("This game is large")).toBeVisible();
  await page.keyboard.press("End");
  await expect(page.locator(".step[aria-current=true]")).toHaveAccessibleName("1000. White 28-32");
  await expect(visitor.moves).toHaveCount(101);
  await visitor.paste(shuffles(10_000));
  await expect(visitor.toast).toContainText("up to 250 kB");
});

test("the best lines are always those of the board", async ({ visitor, page }) => {
  await visitor.paste("1. 11-15 23-19 2. 8-11 22-17 3. 4-8 17-13 4. 15-18 24-20 5. 11-15 28-24 *");
  await expect(visitor.moves).toHaveCount(10);
  await expect(visitor.lines).toHaveCount(3);
  await expect(page.locator(".arrow")).toHaveCount(3);

  const seen = await page.evaluateHandle(() => {
    const pairs = new Set<string>();
    new MutationObserver(() => {
      const current = document.querySelector(".step[aria-current=true] span")?.textContent ?? "";
      const best = document.querySelector(".lines button")?.lastChild?.textContent;
      if (best) pairs.add(`${current} ${best}`);
    }).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    return pairs;
  });
  for (const wait of [0, 30, 0, 120, 0, 0, 300, 10, 0, 0])
    await page.keyboard.press("ArrowRight", { delay: wait });
  await expect(visitor.lines).toHaveCount(3);

  await init();
  const positions = new Map([["", new Position()]]);
  let position = new Position();
  for (const move of await visitor.moves.allTextContents())
    positions.set(move, (position = position.after(move)));
  const pairs = await seen.evaluate((all) => [...all].map((pair) => pair.split(" ")));
  expect(pairs.length).toBeGreaterThan(0);
  // 11-15 is played twice, so it names no one position.
  for (const [after = "", best = ""] of pairs.filter(([move]) => move !== "11-15")) {
    expect(positions.get(after)?.parseMove(best).notation).toBe(best);
  }

  await visitor.lines.first().getByRole("button").nth(1).click();
  await expect(visitor.moves).toHaveCount(12);
});

test("an ending is proven by databases that are built once", async ({ visitor, page }) => {
  await visitor.paste("W:WK19,K23:B12,K28");
  await expect(visitor.lines.first()).toContainText("White wins in 61");
  await expect(visitor.lines.first().getByLabel("Proven:")).toBeVisible();
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "-1");
  await page.reload();
  await expect(visitor.lines.first()).toContainText("White wins in 61");
});

test("a review outlasts a reload, and keeps a comment that is made meanwhile", async ({
  visitor,
  page,
}) => {
  await visitor.paste("1. 11-15 23-19 2. 9-13 22-18 3. 15x22 25x18 4. 10-15 19x10 *");
  await expect(visitor.moves).toHaveCount(8);
  await visitor.choose("Review");
  await visitor.press("Review the game");
  await visitor.choose("Moves");
  await visitor.field("Comment").fill("Meanwhile");
  await page.reload();
  await expect(page.locator(".step small").first()).toBeVisible();
  expect(await visitor.movetext()).toMatch(/^\{Meanwhile\} 1\. 11-15 \{\[%eval /);
});

test("the time limit can be lifted while the engine thinks", async ({ visitor, page }) => {
  const status = page.locator(".engine-head .note");
  await expect(status).toHaveText(/nodes\/s Go deeper/);
  await visitor.press("Go deeper");
  await expect(status).toHaveText(/nodes\/s No time limit/);
  await visitor.type("11-15");
  await expect(status).toHaveText(/nodes\/s Go deeper/);
});
