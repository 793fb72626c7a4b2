import { tables, type Mask } from "crownhead";
import { SQUARES } from "../board/geometry";

/** The square of each bit, from the highest bit down. */
const LAYOUT = SQUARES.map(({ square }) => ({ square, bit: tables.square(square).bit })).sort(
  (a, b) => b.bit - a.bit,
);

export const hex = ({ word }: Mask): string => `0x${word.toString(16).padStart(8, "0")}`;

/** A word's 32 bits, under its name and any formula. */
export function Word({ name, formula, mask }: { name: string; formula?: string; mask: Mask }) {
  return (
    <span class="word">
      <code>
        <strong>{name}</strong>
        {formula && ` = ${formula}`}
      </code>
      <code>{hex(mask)}</code>
      <span class="bits" role="img" aria-label={`squares: ${mask.squares.join(", ") || "none"}`}>
        {LAYOUT.map(({ square, bit }) => (
          <i
            key={bit}
            class={mask.squares.includes(square) ? "set" : undefined}
            title={`Bit ${bit}: square ${square}`}
          />
        ))}
      </span>
    </span>
  );
}
