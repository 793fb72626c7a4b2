import { Game, PdnGame, type Proof } from "crownhead";
import { BadgeCheck, Download, ListTree, Square, Swords, Trash2 } from "lucide-preact";
import { analyse } from "../analyse/state";
import { building, DATABASE_PIECES } from "../engine/workers";
import { download } from "../exchange/download";
import { LEVELS } from "../play/setup";
import { begin } from "../play/state";
import { Button, IconButton, Select } from "../ui/controls";
import { attempt } from "../ui/notices";
import { count, counted, MOVE_LIMIT, other, SIDE } from "../words";
import * as state from "./state";
import { claimText, isProving, promises, proof, report } from "./state";

const TIMES = [
  [10, "For 10 seconds"],
  [60, "For a minute"],
  [600, "For 10 minutes"],
] as const;

export function ProofPanel() {
  const isSettled = Boolean(proof.value?.verdict);
  return (
    <div class="stack scrolls" role="group" aria-label="Proof">
      {proof.value && <Proved known={proof.value} />}
      {!isSettled && <Work />}
      <p class="note">A proof takes play that never ends for a draw.</p>
    </div>
  );
}

function Work() {
  return (
    <>
      <p role="status">{status()}</p>
      <div class="fields">
        <Select label="Time limit" isBare value={state.seconds} options={TIMES} />
        <Button
          icon={isProving.value ? Square : BadgeCheck}
          isPrimary={!isProving.value}
          onClick={isProving.value ? state.stop : state.prove}
        >
          {isProving.value
            ? "Stop"
            : report.value && !report.value.outOfRoom
              ? "Go on"
              : "Prove it"}
        </Button>
      </div>
      {isProving.value && (
        <label class="field">
          <span>
            {building.value === null
              ? `${count(report.value?.nodes ?? 0)} positions so far`
              : "Building the endgames"}
          </span>
          <progress max={state.seconds.value * 1000} value={report.value?.timeMs ?? 0} />
        </label>
      )}
    </>
  );
}

function status(): string {
  const soFar = report.value;
  if (isProving.value) return soFar ? `${claimText(soFar)}…` : "Starting…";
  if (soFar) return `The result is not known: the ${soFar.outOfRoom ? "memory" : "time"} ran out.`;
  return `The solver answers every move of the other side, down to the ${DATABASE_PIECES}-piece databases, and then checks its work. It does best with few pieces, or a quick win.`;
}

function Proved({ known }: { known: Proof }) {
  const sides = promises(known);
  const show = (pdn: string) => analyse(new PdnGame(pdn), { isKept: false });
  return (
    <>
      <div class="tools proved">
        <BadgeCheck aria-hidden />
        <p class="tally">
          <strong>{claimText(known)}</strong>
          <small>A checked proof of {counted(known.positions, "position")}</small>
          {sides[0]?.[1] === "win" && <small>{MOVE_LIMIT[known.moveLimit ?? "unknown"]}</small>}
        </p>
        <IconButton
          icon={Download}
          label="Download the certificate"
          onClick={() => download("position.proof", new Blob([known.text]))}
        />
        <IconButton icon={Trash2} label="Delete the proof" onClick={() => state.forget(known)} />
      </div>
      {sides.map(([color, promise]) => (
        <Button
          key={color}
          icon={Swords}
          isPrimary
          onClick={() =>
            begin(new Game(known.fen), { color, level: LEVELS.length, seconds: 1, promise })
          }
        >
          Play {SIDE[other(color)]} against it
        </Button>
      ))}
      {known.mainLines.map((pdn) => (
        <Button key={pdn} icon={ListTree} onClick={() => attempt(() => show(pdn))}>
          Main lines{known.mainLines.length > 1 && `: ${new PdnGame(pdn).tag("Event")}`}
        </Button>
      ))}
    </>
  );
}
