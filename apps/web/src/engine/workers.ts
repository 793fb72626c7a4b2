/** The engines, each on a thread of its own, and the endgame databases that they share. */

import { signal } from "@preact/signals";
import { EngineWorker, type Position } from "crownhead";
import { database, VERSION } from "../storage/database";
import { explain } from "../storage/trouble";
import { warn } from "../ui/notices";

export const DATABASE_PIECES = 4;
/** From more pieces than this, a search seldom gets down to the databases. */
const NEAR_THE_END = 10;

export const endgames = signal<Uint8Array | null>(null);
/** The share that is built, while they are being built. */
export const building = signal<number | null>(null);

let loading: Promise<void> | undefined;

/** An engine that starts when it is first asked for. */
export function lazyEngine(hashMiB: number): () => EngineWorker {
  let started: EngineWorker | undefined;
  return () => {
    if (started) return started;
    const engine = new EngineWorker({ hashMiB });
    endgames.subscribe((bytes) => void (bytes && engine.setDatabases(bytes).catch(warn)));
    return (started = engine);
  };
}

export function loadEndgames(): Promise<void> {
  return (loading ??= load().catch(warn));
}

export function loadEndgamesNear(position: Position): void {
  if (position.pieces().length <= NEAR_THE_END) void loadEndgames();
}

async function load(): Promise<void> {
  const builder = new EngineWorker({ hashMiB: 1 });
  try {
    endgames.value = (await stored(builder).catch(() => null)) ?? (await build(builder));
  } finally {
    building.value = null;
    builder.close();
  }
}

async function stored(checker: EngineWorker): Promise<Uint8Array | null> {
  const record = await (await database()).get("endgames", DATABASE_PIECES);
  if (record?.version !== VERSION) return null;
  await checker.setDatabases(record.bytes);
  return record.bytes;
}

async function build(builder: EngineWorker): Promise<Uint8Array> {
  const onProgress = (share: number) => (building.value = share);
  const bytes = await builder.buildDatabases(DATABASE_PIECES, { onProgress });
  await database()
    .then((open) => open.put("endgames", { version: VERSION, pieces: DATABASE_PIECES, bytes }))
    .catch((error) => warn(`${explain(error)}, so the endgames will be built again next time.`));
  return bytes;
}
