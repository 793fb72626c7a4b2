// The installed package in a user's page, through each bundler. $CHROMIUM is the browser, and
// $MANUAL is docs/javascript.md, whose recipe for esbuild is followed to the letter.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite8 from "vite";
import * as vite7 from "vite-7";

const ANSWER = "11-16";
const IMPORT = 'import { EngineWorker, init } from "crownhead";';
const SEARCH = `
  const report = await new EngineWorker().search("B:W18,20,32:B4,8,11", { depth: 8 });
  return report.bestMove.notation;`;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** A program that loads the engine in some way, and prints a search's move or the error. */
const program = (imports, loading) => `${imports}
  const answer = async () => { ${loading} ${SEARCH} };
  answer().catch(String).then((text) => console.log("answer:", text));`;

/** Writes a project with a page that loads a script, and gives the settings for Vite in it. */
function project(root, source, script = "app.js") {
  mkdirSync(root);
  writeFileSync(`${root}/app.js`, source);
  writeFileSync(`${root}/index.html`, `<script type="module" src="${script}"></script>`);
  // Vite keeps its files in the node_modules beside the nearest package.json, so they are shared.
  return { root, logLevel: "error", optimizeDeps: { force: true } };
}

async function answerOf(server) {
  const page = await browser.newPage();
  try {
    const predicate = (message) => message.text().startsWith("answer: ");
    const printed = page.waitForEvent("console", { predicate, timeout: 120_000 });
    const [message] = await Promise.all([printed, page.goto(server.resolvedUrls.local[0])]);
    return message.text().slice("answer: ".length);
  } finally {
    await page.close();
    await server.close();
  }
}

for (const vite of [vite7, vite8]) {
  const source = program(IMPORT, "await init();");

  test(`Vite ${vite.version}'s development server`, async () => {
    const server = await vite.createServer(project(`served-${vite.version}`, source));
    assert.equal(await answerOf(await server.listen()), ANSWER);
  });

  test(`Vite ${vite.version}'s build`, async () => {
    const settings = project(`built-${vite.version}`, source);
    await vite.build(settings);
    assert.equal(await answerOf(await vite.preview(settings)), ANSWER);
  });
}

const recipe = /```js\n(?<source>.*?)```\s*```sh\n(?<command>npx esbuild.*?)```/s;
const { source, command } = recipe.exec(readFileSync(process.env.MANUAL, "utf8")).groups;
const [imports, loading] = source.split("\n\n");

/** The answer of a program that esbuild has bundled into dist/, on a static host. */
async function bundled(root, source, command) {
  const settings = project(root, source, "app.js");
  const env = { ...process.env, PATH: `${process.cwd()}/node_modules/.bin:${process.env.PATH}` };
  execSync(command.replace("npx ", ""), { cwd: root, env, stdio: "pipe" });
  execSync("cp index.html dist", { cwd: root });
  return answerOf(await vite8.preview(settings));
}

test("esbuild, as the manual has it", async () => {
  assert.equal(await bundled("manual", program(imports, loading), command), ANSWER);
});

test("esbuild, as a plain script with a worker of another name", async () => {
  const source = program(imports, 'await init(wasm, "engine.js");');
  const plain = command.replace("worker=", "engine=").replace("--format=esm", "--format=iife");
  assert.equal(await bundled("script", source, plain), ANSWER);
});

test("esbuild, for node", () => {
  project("node", program(imports, "await init(new URL(wasm, import.meta.url));"));
  const line = `../node_modules/.bin/${command.replace("npx ", "").trim()} --platform=node`;
  const output = execSync(`${line} && node dist/app.js`, { cwd: "node", stdio: "pipe" });
  assert.equal(String(output), `answer: ${ANSWER}\n`);
});

test("a file that esbuild left behind is named", async () => {
  const noModule = await bundled("no-module", program(IMPORT, "await init();"), command);
  assert.match(noModule, /left crownhead.wasm behind/);
  const alone = command.replace(/ worker=\S+/, "");
  assert.match(await bundled("no-worker", program(imports, loading), alone), /worker behind/);
});
