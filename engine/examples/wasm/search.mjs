// Runs a search in the module that lib.rs builds. Only the arguments and the file are node's:
// `search` works as it is in a browser, where it belongs in a worker.
//
//     node search.mjs MODULE.wasm [--fen FEN] [--depth PLIES] [--nodes COUNT] [--milliseconds MS]

import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";

/**
 * The first limit that is reached ends a search. 0 is no limit.
 * @typedef {{ depth: number, nodes: number, milliseconds: number }} Limits
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(depth: number, nodes: number, milliseconds: number) => number} search
 */

/**
 * Finds the best move, or throws the engine's reason why there is none.
 * @param {WebAssembly.Module} module
 * @param {string} fen
 * @param {Limits} limits
 * @returns {string}
 */
function search(module, fen, { depth, nodes, milliseconds }) {
  let answer = "";
  /**
   * A view lasts only until the memory grows, so each use makes its own.
   * @type {(pointer: number, length: number) => Uint8Array}
   */
  const view = (pointer, length) => new Uint8Array(engine.memory.buffer, pointer, length);
  const host = {
    now: () => performance.now(),
    /** @type {(buffer: number, capacity: number) => number} */
    read_fen(buffer, capacity) {
      const bytes = new TextEncoder().encode(fen);
      view(buffer, capacity).set(bytes.subarray(0, capacity));
      return bytes.length;
    },
    /** @type {(text: number, length: number) => void} */
    answer(text, length) {
      answer = new TextDecoder().decode(view(text, length));
    },
  };
  const engine = /** @type {Exports} */ (new WebAssembly.Instance(module, { host }).exports);
  if (!engine.search(depth, nodes, milliseconds)) throw new Error(answer);
  return answer;
}

/**
 * Reads a limit. WebAssembly would silently wrap one that does not fit 32 bits.
 * @param {string | undefined} text
 * @returns {number}
 */
function limit(text) {
  if (text === undefined) return 0;
  const number = Number(text);
  if (Number.isInteger(number) && number > 0 && number < 2 ** 32) return number;
  throw new Error(`a limit is a whole number from 1 to ${2 ** 32 - 1}, not "${text}"`);
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      fen: { type: "string" },
      depth: { type: "string" },
      nodes: { type: "string" },
      milliseconds: { type: "string" },
    },
  });
  if (positionals.length !== 1) throw new Error("name one .wasm file");
  const limits = {
    depth: limit(values.depth),
    nodes: limit(values.nodes),
    milliseconds: limit(values.milliseconds),
  };
  if (!Object.values(limits).some(Boolean)) limits.milliseconds = 1000;
  const module = await WebAssembly.compile(await readFile(positionals[0]));
  console.log(search(module, values.fen ?? "B:W21-32:B1-12", limits));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
