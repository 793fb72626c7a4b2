/** Proving the position on the analysis board. */

import { batch, computed, signal } from "@preact/signals";
import { Position, type Claim, type Color, type Proof, type Solution } from "crownhead";
import { fen, tab } from "../analyse/state";
import { whileCurrent } from "../engine/tasks";
import { lazyEngine, loadEndgames } from "../engine/workers";
import { remembered } from "../storage/remembered";
import { announce, attempt, tell } from "../ui/notices";
import { other, SIDE } from "../words";
import { forgetProof, keepProof, keptProof } from "./kept";

const SOLVER_MIB = 192;

const engine = lazyEngine(1);

export const seconds = remembered("proof.seconds", 60);

/** The position that is being proved. If the board leaves it, the work ends. */
const wanted = signal("");
const lastReport = signal<Solution | null>(null);
const lastProof = signal<Proof | undefined>(undefined);

export const isProving = computed(() => wanted.value === fen.value);
export const report = computed(() =>
  lastReport.value?.fen === fen.value ? lastReport.value : null,
);
export const proof = computed(() =>
  lastProof.value?.fen === fen.value ? lastProof.value : undefined,
);

/** What each side is sure of, if it is anything. */
export function promises({ fen, atLeast, atMost }: Claim): [Color, "win" | "draw"][] {
  const { turn } = new Position(fen);
  const sure: [Color, "win" | "draw"][] = [];
  if (atLeast !== "loss") sure.push([turn, atLeast]);
  if (atMost !== "win") sure.push([other(turn), atMost === "loss" ? "win" : "draw"]);
  return sure;
}

export function claimText(claim: Claim): string {
  const [first] = promises(claim);
  if (!first) return "Nothing is proved yet";
  if (claim.verdict === "draw") return "It is a draw";
  return `${SIDE[first[0]]} ${first[1] === "win" ? "wins" : "cannot lose"}`;
}

export function prove(): void {
  lastReport.value = null;
  wanted.value = fen.value;
}

export function stop(): void {
  batch(() => {
    wanted.value = "";
    lastReport.value = null;
  });
}

export function forget(known: Proof): void {
  stop();
  lastProof.value = undefined;
  tell("The proof is deleted.", () => void keepProof((lastProof.value = known)));
  attempt(() => forgetProof(known.fen));
}

whileCurrent(() => {
  const position = fen.value;
  if (tab.value !== "proof") return;
  return async (signal) => {
    const kept = await keptProof(position);
    if (!signal.aborted && kept) lastProof.value = kept;
  };
});

whileCurrent(() => {
  if (!isProving.value) return void (wanted.value = "");
  return async (signal) => {
    try {
      await loadEndgames();
      const onProgress = (soFar: Solution) => (lastReport.value = soFar);
      const options = { timeMs: seconds.value * 1000, hashMiB: SOLVER_MIB, signal, onProgress };
      const solution = onProgress(await engine().solve(fen.value, options));
      announce(`${claimText(solution)}.`);
      if (solution.proof) void keepProof((lastProof.value = solution.proof));
    } finally {
      if (!signal.aborted) wanted.value = "";
      // The work is gone, so its last report must not be taken for a result.
      if (signal.aborted) lastReport.value = null;
    }
  };
});
