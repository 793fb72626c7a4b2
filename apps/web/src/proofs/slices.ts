/**
 * Running the solver so that it can be stopped and go on. Aborting a call costs the worker and all
 * its work, so the solver gets short calls that are left to end, each of which continues the last.
 */

import type { EngineWorker, Solution } from "crownhead";

const SLICE_MS = 2000;
/** Once a bound is proved, each call ends by checking it. A slice is this many times that long. */
const SLICE_PER_CHECK = 10;

export interface Job {
  fen: string;
  timeMs: number;
  hashMiB: number;
  /** It ends the run at once, and the work is lost. */
  signal: AbortSignal;
  /** It ends the run after the slice, and the work is kept. */
  isStopped: () => boolean;
  /** Its nodes and its time are those of the whole run. */
  onProgress: (soFar: Solution) => void;
}

export async function solveInSlices(engine: EngineWorker, job: Job): Promise<Solution> {
  const { fen, hashMiB, signal } = job;
  let spent = { nodes: 0, timeMs: 0 };
  const added = (part: Solution): Solution => ({
    ...part,
    nodes: spent.nodes + part.nodes,
    timeMs: spent.timeMs + part.timeMs,
  });
  const onProgress = (part: Solution) => job.onProgress(added(part));
  const solve = (timeMs: number) => engine.solve(fen, { timeMs, hashMiB, signal, onProgress });

  for (let sliceMs = SLICE_MS; ;) {
    const part = await solve(Math.min(sliceMs, job.timeMs - spent.timeMs));
    const whole = added(part);
    spent = whole;
    const leftMs = job.timeMs - whole.timeMs;
    if (leftMs < 1 || whole.outOfRoom || job.isStopped()) return whole;
    if (whole.verdict) {
      // The slice's end may have cut short the search for a win that fits the 40-move rule.
      const mayBeFaster = whole.moveLimit && whole.moveLimit !== "fits" && part.timeMs >= sliceMs;
      return mayBeFaster ? added(await solve(leftMs)) : whole;
    }
    sliceMs = Math.max(SLICE_MS, (part.timeMs - sliceMs) * SLICE_PER_CHECK);
  }
}
