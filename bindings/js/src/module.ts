/** Loading the WebAssembly module. */

import instantiate from "../wasm/crownhead.js";
import { markLoaded } from "./calls.js";
import { files } from "./node.js";

type Source = string | URL | ArrayBuffer | Uint8Array<ArrayBuffer>;

let loading: Promise<WebAssembly.Module> | undefined;

/**
 * Loads the engine. A later call waits for the first, or tries again if that failed.
 * @param source The address or the contents of `crownhead/crownhead.wasm`, if it has been moved.
 */
export async function init(source?: Source): Promise<void> {
  await compiled(source);
}

/** @internal The module, which workers share. */
export function compiled(source?: Source): Promise<WebAssembly.Module> {
  loading ??= load(source).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load(given?: Source): Promise<WebAssembly.Module> {
  // Bundlers find the file by this very form.
  const source = given ?? new URL("../wasm/crownhead_bg.wasm", import.meta.url);
  const bytes = typeof source === "string" || source instanceof URL ? await read(source) : source;
  const module = await WebAssembly.compile(bytes);
  await instantiate({ module_or_path: module });
  markLoaded();
  return module;
}

async function read(address: string | URL): Promise<BufferSource> {
  if (files && !/^(https?|data):/.test(String(address))) return files.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);
  return response.arrayBuffer();
}
