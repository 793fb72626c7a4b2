import { expect, test, type Visitor } from "./visitor";

const FILE = `[Black "Wyllie, J."] [White "Anderson, A."] 1. 11-15 1-0
[Black "Martins, R."] [White "Wyllie, J."] 1. 9-13 22-18 0-1`;

test.beforeEach(({ visitor }) => visitor.arrive());

async function playGames(visitor: Visitor, ...games: string[]): Promise<void> {
  for (const moves of games) {
    await visitor.newGame("Two people");
    await visitor.type(moves);
  }
}

const firstBin = (visitor: Visitor) =>
  visitor.games.getByRole("button", { name: "Delete" }).first();

test(
  "a double click deletes one game, and Undo brings back all that went",
  { tag: "@chromium" },
  async ({ visitor }) => {
    await playGames(visitor, "9-13", "10-14 24-20 11-15", "11-15 23-19 8-11 22-17 4-8");
    await visitor.expectOwnGames("3 moves", "2 moves", "1 move");
    await firstBin(visitor).dblclick();
    await visitor.expectOwnGames("2 moves", "1 move");
    await firstBin(visitor).click();
    await visitor.expectOwnGames("1 move");
    await visitor.press("Undo");
    await visitor.expectOwnGames("3 moves", "2 moves", "1 move");
  },
);

test("a game that is deleted, brought back and played on is one game", async ({
  visitor,
  page,
}) => {
  await playGames(visitor, "11-15 23-19");
  await visitor.press("Analyse");
  await visitor.go("Games");
  await firstBin(visitor).click();
  await visitor.press("Undo");
  await visitor.go("Play");
  await visitor.type("8-11");
  await visitor.expectOwnGames("2 moves");

  await firstBin(visitor).click();
  await visitor.go("Play");
  await visitor.type("22-17 4-8");
  await visitor.press("Undo");
  await page.reload();
  await visitor.expectOwnGames("3 moves");
});

test("moves made to search or to look inside leave the open game alone", async ({
  visitor,
  page,
}) => {
  await visitor.paste("1. 11-15 23-19 *");
  await expect(visitor.moves).toHaveCount(2);
  await visitor.upload("two.pdn", FILE);
  await page.getByRole("switch", { name: "position" }).check();
  await visitor.click(9, 13, 22, 18);
  await expect(visitor.games).toHaveText([/Martins/]);
  expect(await visitor.shared("FEN")).toMatch(/^B:W18,.*,13$/);
  await visitor.go("Inside");
  for (const [part, move] of [
    ["Masks", "10-14"],
    ["Speed", "18x9"],
  ] as const) {
    await visitor.choose(part);
    await visitor.type(move);
  }
  await expect(visitor.square(9)).toHaveAccessibleName(/white man/);
  await visitor.go("Analyse");
  expect(await visitor.movetext()).toBe("1. 11-15 23-19 *");
});

test("players are found as the list prints them", async ({ visitor }) => {
  await visitor.upload("two.pdn", FILE);
  for (const [typed, found] of [
    ["wyllie v anderson", "Wyllie, J. v Anderson, A."],
    ["Martins, R. v Wyllie, J.", "Martins, R. v Wyllie, J."],
    ["Anderson vs. Wyllie", "Wyllie, J. v Anderson, A."],
  ] as const) {
    await visitor.field("Player").fill(typed);
    await expect(visitor.games.locator("strong")).toHaveText([found]);
  }
});
