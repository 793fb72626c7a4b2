/** Reading what the page downloads. */

import { expect, type Page } from "@playwright/test";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";

/** Each of Playwright's workers is a process with a browser of its own. */
export const downloadsPath = resolve(`test-results/downloads-${process.pid}`);

export async function downloaded(page: Page, ask: () => Promise<void>): Promise<string> {
  if (page.context().browser()?.browserType().name() === "firefox") return fromFolder(ask);
  const [file] = await Promise.all([page.waitForEvent("download"), ask()]);
  return Buffer.concat(await (await file.createReadStream()).toArray()).toString();
}

/** Playwright reports no download from Firefox, so the file is awaited where Firefox puts it. */
async function fromFolder(ask: () => Promise<void>): Promise<string> {
  await ask();
  let path = "";
  await expect(() => {
    // Firefox makes an empty file, and renames a .part file over it when that is complete.
    const names = readdirSync(downloadsPath);
    expect(names).toEqual([expect.not.stringMatching(/\.part$/)]);
    path = resolve(downloadsPath, names[0] ?? "");
    expect(readFileSync(path).length).toBeGreaterThan(0);
  }).toPass();
  const text = readFileSync(path, "utf8");
  rmSync(path);
  return text;
}
