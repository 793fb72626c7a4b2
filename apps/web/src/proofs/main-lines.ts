import { PdnGame, type EngineWorker } from "crownhead";
import { endOf, grow } from "../moves/tree";

/** One of a proof's main lines. Where it reaches the databases, it goes on with their best play. */
export async function playedOut(engine: EngineWorker, pdn: string): Promise<PdnGame> {
  let record = new PdnGame(pdn);
  // A stored proof may lack the tag, and its result would be read as a resignation or an agreement.
  if (record.result !== "*" && !record.tag("Termination"))
    record = record.withTag("Termination", "adjudication");
  const line = record.line();
  const probe = await engine.probe(endOf(grow(line).root).fen);
  const moves = (probe?.line ?? []).map((move) => ({ type: "move" as const, move }));
  return record.withLine({ start: line.start, items: [...line.items, ...moves] });
}
