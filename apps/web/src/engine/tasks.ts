/** Long work that belongs to a state of the page, and ends with it. */

import { effect, untracked } from "@preact/signals";
import { warn } from "../ui/notices";

type Work = (signal: AbortSignal) => Promise<unknown>;

/** Starts some work, and gives what stops it. Any failure but the stop is told to the visitor. */
export function launch(work: Work): () => void {
  const stop = new AbortController();
  untracked(() => work(stop.signal)).catch((error) => stop.signal.aborted || warn(error));
  return () => stop.abort();
}

/** Runs the work that `plan` gives, and starts over whenever a signal that `plan` read changes. */
export function whileCurrent(plan: () => Work | undefined): void {
  effect(() => {
    const work = plan();
    return work && launch(work);
  });
}

/** Makes each run wait for the last to end, and skips those that are stopped by then. */
export function inTurn(): (work: Work) => Work {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => (signal) =>
    (last = last.catch(() => null).then(() => signal.aborted || work(signal)));
}

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
