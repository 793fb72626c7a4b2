/** The generated tables, to be looked at. Their words, bits and source may change in any release. */

import { call } from "./calls.js";
import type { PositionLike } from "./options.js";
import type { Masks, SquareTables } from "./types.js";

/** What the tables hold for one square. */
export function square(number: number): SquareTables {
  return call("tables.square", { square: number });
}

/** How a position's movers and jumpers are worked out. */
export function masks(position: PositionLike): Masks {
  return call("tables.masks", { position });
}

/** The whole generated Rust source. */
export function source(): string {
  return call("tables.source");
}
