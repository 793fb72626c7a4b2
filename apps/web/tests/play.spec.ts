import { expect, test } from "./visitor";

const FORK = "B:W14,15,22,23:B10,11";

test.beforeEach(({ visitor }) => visitor.arrive());

test("the engine answers a move, gives a hint and lets a move be taken back", async ({
  visitor,
  page,
}) => {
  await visitor.click(11);
  await expect(visitor.square(15)).toHaveAccessibleName("15, empty, can be moved to");
  await visitor.click(15);
  await expect(visitor.moves).toHaveCount(2);
  await visitor.press("Hint");
  await expect(visitor.caption).toContainText(/try \d+[-x]\d+/);
  await expect(page.locator(".arrow")).toHaveCount(1);
  await visitor.press("Take back");
  await expect(visitor.moves).toHaveCount(0);
  await expect(page.locator(".arrow")).toHaveCount(0);
  await visitor.resign();
  await expect(visitor.caption).toHaveText(/White wins.*resign/);
});

test("as White in a ballot, the board is turned and the ballot stays", async ({ visitor }) => {
  await visitor.press("New game");
  await visitor.choose("Play White");
  await visitor.field("Level").selectOption("8");
  await visitor.choose("A ballot");
  await visitor.field("Three-move opening").selectOption("4");
  await visitor.press("Start");
  await expect(visitor.moves).toHaveText(["9-13", "22-17", "13x22"]);
  expect((await visitor.centre(32)).y).toBeGreaterThan((await visitor.centre(1)).y);
  await visitor.drag(25, 18);
  await expect(visitor.moves).toHaveCount(5);
  await visitor.press("Take back");
  await expect(visitor.moves).toHaveCount(3);
  await expect(visitor.button("Take back")).toBeDisabled();
});

test("a capture goes hop by hop or all at once, and a refusal says why", async ({ visitor }) => {
  await visitor.newGame("Two people", FORK);
  await visitor.click(11, 16);
  await expect(visitor.caption).toContainText("A capture is compulsory");
  await visitor.click(10, 17);
  await expect(visitor.square(14)).toHaveAccessibleName("14, empty");
  await expect(visitor.moves).toHaveCount(0);
  await visitor.drag(17, 26);
  await expect(visitor.moves).toHaveText(["10x17x26"]);
  await visitor.press("Take back");
  await visitor.drag(10, 26);
  await expect(visitor.caption).toContainText("ambiguous");
  await visitor.newGame("Two people", "B:W11,19,27:B7");
  await visitor.drag(7, 32);
  await expect(visitor.square(32)).toHaveAccessibleName(/black king/);
  await expect(visitor.caption).toHaveText("Black wins: White cannot move");
});

test("a capture that is stopped half-way says how it goes on", async ({ visitor }) => {
  await visitor.newGame("Play Black", FORK);
  await visitor.click(10, 17);
  await expect(visitor.caption).toHaveText("The capture is unfinished: it goes on to 26");
  await visitor.click(17);
  await expect(visitor.caption).toHaveText("Your move");
});

test("a game against the engine says whether you won", async ({ visitor, page }) => {
  await visitor.newGame("Play Black", "B:W18:B14");
  await visitor.type("14x23");
  await expect(page.getByRole("heading", { name: "You won" })).toBeVisible();
  await expect(visitor.caption).toHaveText("You won. Black wins: White cannot move");
  await visitor.newGame("Play White", "B:W18:B14");
  await expect(page.getByRole("heading", { name: "You lost" })).toBeVisible();
  await expect(visitor.heard).toContainText("You lost.");
});

test("a capture is shown a hop at a time", { tag: "@chromium" }, async ({ visitor, page }) => {
  await visitor.newGame("Two people", "B:W11,19,27,29:B7");
  const animations = await page.context().newCDPSession(page);
  await animations.send("Animation.enable");
  await animations.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await visitor.click(7, 32);
  const stops = (piece: Element) =>
    (piece.getAnimations()[0]?.effect as KeyframeEffect | undefined)?.getKeyframes().length;
  await expect.poll(() => page.locator('[data-piece="32"]').evaluate(stops)).toBe(4);
  const delays = await page
    .locator(".taken")
    .evaluateAll((all) => all.map(({ style }) => style.animationDelay));
  expect(new Set(delays).size).toBe(3);
});

test("a king can capture in a circle", async ({ visitor }) => {
  await visitor.newGame("Two people", FORK.replace("B10,11", "BK10"));
  await visitor.click(10, 17, 26, 19, 10);
  await expect(visitor.caption).toHaveText("Black wins: White cannot move");
});

test("a third repetition is a draw", async ({ visitor }) => {
  await visitor.newGame("Two people", "B:WK32:BK1");
  await visitor.type("1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32");
  await expect(visitor.caption).toHaveText("Draw: the position has occurred three times");
  await visitor.type("1-5");
  await expect(visitor.moves).toHaveCount(8);
});

test("the engine refuses a draw when it is ahead", async ({ visitor }) => {
  await visitor.newGame("Play Black", "B:W21-32:B1-6");
  await visitor.press("Offer draw");
  await visitor.press("Yes, offer it");
  await expect(visitor.toast).toContainText("plays on");
  await visitor.newGame("Play Black", "B:W27-32:B1-12");
  await visitor.press("Offer draw");
  await visitor.press("Yes, offer it");
  await expect(visitor.caption).toContainText(/agree/i);
});

test("it can be played by keys and by ear", async ({ visitor, page }) => {
  await expect(page.getByRole("grid")).toHaveAccessibleDescription(/^Black: 1, 2, .* White: 21, /);
  await visitor.button("Help and appearance").focus();
  await page.keyboard.press("Tab");
  await expect(visitor.square(11)).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(visitor.heard).toContainText("It can go to 15 or 16.");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Space");
  await expect(visitor.heard).toContainText(/Black 11 to 15\.White \d+ to \d+\./);
  await expect(visitor.square(15)).toBeFocused();
});

test("one click reviews a game", async ({ visitor, page }) => {
  await visitor.newGame("Two people", "B:W19:B10");
  await visitor.type("10-15 19x10");
  await visitor.press("Review the game");
  await expect(page.locator(".summary")).toContainText("Black's losing move was 1. 10-15??");
  await page.reload();
  await page.getByRole("slider").click({ position: { x: 200, y: 20 } });
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /^1\. 10-15\?\?/);
  await expect(visitor.square(15)).toHaveAccessibleName(/black man/);
  expect(await visitor.movetext()).toContain("10-15?? {[%eval loss in 2]} (1. 10-14");
});

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test("a finger taps and drags", async ({ visitor, page, context }) => {
    await visitor.newGame("Two people");
    await visitor.square(11).tap();
    await visitor.square(15).tap();
    const screen = await context.newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [await visitor.centre(22)],
    });
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: [await visitor.centre(18)],
    });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(visitor.moves).toHaveText(["11-15", "22-18"]);
  });
});
