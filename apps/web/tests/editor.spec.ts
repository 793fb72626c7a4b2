import { expect, START, test, type Visitor } from "./visitor";

const SET_UP = "B:W19:B10";

test.beforeEach(({ visitor }) => visitor.arrive("#analyse"));

async function placeTwoMen(visitor: Visitor): Promise<void> {
  await visitor.field("Engine").uncheck();
  await visitor.press("Set up");
  await visitor.press("Empty board");
  await visitor.click(10);
  await visitor.choose("white man");
  await visitor.click(19);
}

test("the editor builds a position, and says what is wrong with one", async ({ visitor, page }) => {
  await visitor.press("Set up");
  await expect(visitor.field("FEN")).toHaveValue(START);
  await visitor.press("Empty board");
  await visitor.click(32);
  await expect(visitor.caption).toContainText(/32/);
  await expect(visitor.button("Analyse")).toBeDisabled();
  await visitor.drag(32, 10);
  await visitor.choose("white king");
  await visitor.click(19, 20, 20);
  await visitor.choose("White to move");
  await page.reload();
  await visitor.press("Analyse");
  expect(await visitor.shared("FEN")).toBe("W:WK19:B10");
});

test("Share gives the set-up, or says why it cannot", async ({ visitor, page }) => {
  await placeTwoMen(visitor);
  expect(await visitor.shared("FEN")).toBe(SET_UP);
  expect(await visitor.shared("PDN")).toContain(`[FEN "${SET_UP}"]`);
  await visitor.click(1);
  await visitor.press("Share or download");
  await expect(page.getByRole("dialog")).toContainText("cannot be shared yet");
});

test("a set-up outlasts leaving the editor, until it is used", async ({ visitor, page }) => {
  await placeTwoMen(visitor);
  for (const leave of [
    () => visitor.go("Analyse"),
    () => visitor.press("Back"),
    () => page.goBack(),
  ]) {
    await leave();
    await visitor.press("Set up");
    await expect(visitor.field("FEN")).toHaveValue(SET_UP);
  }
  for (const button of ["Empty board", "The start", "As in Analyse"]) {
    await visitor.press(button);
    await expect(visitor.field("FEN")).not.toHaveValue(SET_UP);
    await visitor.press("Undo");
    await expect(visitor.field("FEN")).toHaveValue(SET_UP);
  }
  await visitor.press("Analyse");
  await visitor.type("10-14");
  await visitor.press("Set up");
  await expect(visitor.field("FEN")).toHaveValue("W:W19:B14");
});

test("Undo brings back a set-up that was replaced twice", async ({ visitor }) => {
  await placeTwoMen(visitor);
  await visitor.press("The start");
  await visitor.press("Empty board");
  await visitor.press("Undo");
  await expect(visitor.field("FEN")).toHaveValue(SET_UP);
});

test("other news leaves a notice its Undo", async ({ visitor, page }) => {
  await placeTwoMen(visitor);
  await visitor.press("Empty board");
  await visitor.click(23);
  await visitor.press("Back");
  await visitor.press("Set up");
  await expect(page.getByText("This is the set-up that you left.")).toBeVisible();
  await visitor.press("Undo");
  await expect(visitor.field("FEN")).toHaveValue(SET_UP);
});

test("a bad FEN stays to be corrected, and the set-up stays too", async ({ visitor }) => {
  await placeTwoMen(visitor);
  await visitor.field("FEN").fill("B:W19,33:B10");
  await visitor.button("Analyse").click({ force: true });
  await expect(visitor.caption).toContainText("33");
  await expect(visitor.field("FEN")).toHaveValue("B:W19,33:B10");
  await expect(visitor.square(19)).toHaveAccessibleName("19, white man");
  await visitor.field("FEN").fill("B:W19,32:B10");
  await visitor.field("FEN").press("Enter");
  await visitor.press("Analyse");
  expect(await visitor.shared("FEN")).toBe("B:W19,32:B10");
});
