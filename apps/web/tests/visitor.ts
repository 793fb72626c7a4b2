/** The page as a visitor has it. A test fails if the page throws anything. */

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";

export class Visitor {
  readonly caption: Locator;
  readonly toast: Locator;
  readonly moves: Locator;
  readonly lines: Locator;
  readonly games: Locator;
  readonly heard: Locator;

  constructor(readonly page: Page) {
    this.caption = page.locator(".caption");
    this.toast = page.locator(".toast");
    this.moves = page.locator(".main-line > .step > span");
    this.lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
    this.games = page.getByRole("list", { name: "Games" }).getByRole("listitem");
    this.heard = page.getByRole("log");
  }

  async arrive(address = ""): Promise<void> {
    await this.page.goto(`./${address}`);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  square = (number: number) => this.page.locator(`[data-square="${number}"]`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  press = (name: string) => this.button(name).click();
  choose = (name: string | RegExp) => this.page.getByRole("radio", { name }).check();
  field = (label: string) => this.page.getByLabel(label, { exact: true });
  go = (name: string) => this.page.getByRole("link", { name, exact: true }).click();

  async click(...squares: number[]): Promise<void> {
    for (const square of squares) await this.square(square).click();
  }

  async centre(square: number): Promise<{ x: number; y: number }> {
    const box = await this.square(square).boundingBox();
    if (!box) throw new Error(`square ${square} is not shown`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async drag(from: number, to: number): Promise<void> {
    const [start, end] = [await this.centre(from), await this.centre(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  async type(moves: string): Promise<void> {
    for (const move of moves.split(" ")) {
      await this.field("Type a move").fill(move);
      await this.page.keyboard.press("Enter");
    }
    await this.field("Type a move").blur();
  }

  async newGame(side: string, fen?: string): Promise<void> {
    await this.press("New game");
    await this.choose(side);
    await this.choose(fen ? "A position" : "The start");
    if (fen) await this.field("FEN").fill(fen);
    await this.press("Start");
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async upload(name: string, contents: string | Buffer): Promise<void> {
    await this.press("Open a position or games");
    await this.field("Choose files…").setInputFiles({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(contents),
    });
  }

  /** One of the fields of the Share dialog. */
  async shared(label: string): Promise<string> {
    await this.press("Share or download");
    await expect(this.field(label)).not.toHaveValue("");
    const text = await this.field(label).inputValue();
    await this.press("Close");
    return text;
  }

  /** The PDN without its tags, on one line. */
  async movetext(): Promise<string> {
    return (await this.shared("PDN"))
      .replace(/^\[.*\]$/gm, "")
      .replace(/\s+/g, " ")
      .trim();
  }

  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  async visitor({ page, context }, use) {
    const errors: Error[] = [];
    context.on("weberror", (thrown) => errors.push(thrown.error()));
    await use(new Visitor(page));
    expect(errors).toEqual([]);
  },
});
