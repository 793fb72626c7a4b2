// Builds the package: the engine as WebAssembly and its glue into wasm/, the TypeScript into dist/.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";

const WASM = "wasm32-unknown-unknown";

/**
 * @param {string} program
 * @param {string[]} words
 */
async function run(program, words, env = process.env) {
  const [status] = await once(spawn(program, words, { env, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${program} ${words.join(" ")} failed`);
}

const target = resolve(process.env.CARGO_TARGET_DIR ?? `${import.meta.dirname}/../../target`);
process.chdir(import.meta.dirname);

const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM]);
if (!existsSync(libraries.toString().trim())) {
  // Where rustup cannot add the target, the checks know how to get a Rust that has it.
  await run("rustup", ["target", "add", WASM]).catch(async () => {
    const again = 'source .ci/oldest-rust.sh; CARGO_TARGET_DIR=$oldest_target "${with_oldest[@]}" "$@"';
    await run("bash", ["-ec", `cd ../..; ${again}`, "build", process.execPath, import.meta.filename]);
    process.exit();
  });
}

for (const folder of ["dist", "wasm"]) rmSync(folder, { recursive: true, force: true });

const engine = ["--release", "--target", WASM, "--target-dir", target];
// The binding only converts values, so it is built for size.
const small = ["--config", "profile.release.package.crownhead-js.opt-level='s'"];
// Optimised as one unit, the module has each generic function once, and is smaller.
small.push("--config", "profile.release.codegen-units=1", "--config", "profile.release.lto=true");
const vectors = { ...process.env, RUSTFLAGS: "-C target-feature=+simd128" };
const bindgen = ["--manifest-path", "bindgen/Cargo.toml", "--target-dir", `${target}/bindgen`];
await Promise.all([
  run("cargo", ["build", "--locked", ...engine, ...small], vectors),
  run("cargo", ["build", "--locked", ...bindgen]),
]);
await run("cargo", ["run", ...bindgen, `${target}/${WASM}/release/crownhead_js.wasm`, "wasm"]);
await run(process.execPath, ["node_modules/typescript/bin/tsc"]);
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${name}`, name);
