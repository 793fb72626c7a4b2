import type { Piece } from "crownhead";
import { Disc } from "./disc";

export const KINDS = {
  "black man": { color: "black", kind: "man" },
  "black king": { color: "black", kind: "king" },
  "white man": { color: "white", kind: "man" },
  "white king": { color: "white", kind: "king" },
} as const satisfies Record<string, Piece>;

export type Kind = keyof typeof KINDS;

/** The four pieces, for a `Choice`. */
export function pieceOptions() {
  return (Object.keys(KINDS) as Kind[]).map((name) => {
    const shown = (
      <>
        <Disc {...KINDS[name]} />
        <span class="unseen">{name}</span>
      </>
    );
    return [name, shown] as const;
  });
}
