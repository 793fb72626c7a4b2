/** What the first release stored, and its links, must always open. Never edit stored-v1.json. */

import stored from "./stored-v1.json" with { type: "json" };
import { expect, test } from "./visitor";

const reviewed = stored.games.find(({ findings }) => findings);

test("version 1 of each record opens whole", async ({ visitor, page }) => {
  await visitor.arrive();
  for (const name of ["games", "files", "proofs"] as const) await visitor.store(name, stored[name]);
  await page.reload();
  await expect(visitor.moves).toHaveText(["10-15", "19x10"]);
  await expect(visitor.caption).toContainText("You lost");
  await visitor.expectOwnGames("A position", "Analysis", "Played");

  await visitor.games.nth(1).getByRole("button").first().click();
  expect(await visitor.shared("PDN")).toBe(reviewed?.pdn);
  await visitor.choose("Review");
  await expect(page.locator(".summary")).toHaveText(reviewed?.findings?.summary ?? "");

  await visitor.go("Games");
  await visitor.games.first().getByRole("button").first().click();
  await visitor.choose("Proof");
  expect(await visitor.download("Download the certificate")).toBe(stored.proofs[0]?.text);
  await visitor.press("Main lines");
  await visitor.moves.last().click();
  await expect(visitor.caption).toHaveText(/to move|three times/);

  await visitor.go("Games");
  await visitor.field("Collection").selectOption({ label: "two.pdn" });
  await expect(visitor.games).toHaveCount(2);
  expect(await visitor.download("Download the collection")).toBe(stored.files[0]?.contents);
});

test("its links open whole", async ({ visitor, page }) => {
  await visitor.arrive(stored.link);
  await expect(visitor.square(10)).toHaveAccessibleName("10, white man, last move");
  expect(await visitor.shared("PDN")).toBe(reviewed?.pdn);
  await page.goto("./#fen=W:WK19,K23:B12,K28");
  await expect(visitor.moves).toHaveCount(0);
  expect(await visitor.shared("FEN")).toBe("W:WK19,K23:B12,K28");
});
