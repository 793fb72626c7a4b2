/** Node's own modules, asked for in a way that bundlers leave alone. A browser has none. */

const host = globalThis as { process?: Partial<Pick<NodeJS.Process, "getBuiltinModule">> };

export const files = host.process?.getBuiltinModule?.("node:fs/promises");
export const threads = host.process?.getBuiltinModule?.("node:worker_threads");
