import { expect, test } from "./visitor";

test.beforeEach(({ visitor }) => visitor.arrive("#inside"));

test("a square's tables are shown", async ({ visitor, page }) => {
  await visitor.choose("black man");
  await visitor.click(10);
  await expect(page.getByRole("definition")).toHaveText(["14, 15", "over 15 to 19, over 14 to 17"]);
  await expect(page.locator(".arrow")).toHaveCount(4);
  await expect(page.locator("pre")).toContainText("const STEPS_FROM_10");
  await expect(page.locator(".word .set")).toHaveCount(3);
  await visitor.click(32);
  await expect(page.getByText("No position holds this piece")).toBeVisible();
});

test("the masks follow the board", async ({ visitor, page }) => {
  const lit = () =>
    page.locator(".square.lit").evaluateAll((all) => all.map((square) => square.dataset.square));
  await visitor.choose("Masks");
  expect(await lit()).toEqual(["12", "11", "10", "9"]);
  await visitor.choose(/^jumpers/);
  await visitor.type("11-15 22-18");
  expect(await lit()).toEqual(["15"]);
});

test("perft and random games run, and can be stopped", async ({ visitor, page }) => {
  await visitor.choose("Speed");
  await visitor.field("Depth").selectOption("18");
  await visitor.press("Count");
  await expect(page.getByRole("cell", { name: "3,963,680" })).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await visitor.press("Stop");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(page.locator(".panel")).toContainText("Stopped before the end.");
  await visitor.field("Number of games").selectOption("100000");
  await visitor.press("Play them");
  await expect(page.getByRole("definition")).toHaveText([
    /games\/s/,
    /^(48|49|50)\./,
    /%/,
    /\d/,
    /^7[01]\./,
  ]);
  await visitor.type("11-15");
  await expect(page.getByRole("table")).toBeHidden();
});

test("a run that is cut short says why", async ({ visitor, page }) => {
  await visitor.choose("Speed");
  await visitor.field("Depth").selectOption("18");
  await visitor.field("Number of games").selectOption("100000000");
  await visitor.press("Count");
  await visitor.press("Play them");
  await expect(page.locator(".panel")).toContainText("one run takes the place of another");
  await visitor.type("11-15");
  await expect(page.locator(".panel")).toContainText("Stopped, because the position changed.");
});
