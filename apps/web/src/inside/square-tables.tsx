/** What the generated tables hold for one piece on one square. */

import { Position, tables, type PlacedPiece } from "crownhead";
import type { Arrow } from "../board/arrows";
import { Board } from "../board/board";
import { KINDS, pieceOptions, type Kind } from "../board/palette";
import { Stage } from "../board/stage";
import { remembered } from "../storage/remembered";
import { Choice } from "../ui/controls";
import { announce } from "../ui/notices";
import { reason } from "../words";
import { Word } from "./word";

const square = remembered("inside.square", 15);
const kind = remembered<Kind>("inside.piece", "black king");

function lookUp() {
  const piece: PlacedPiece = { ...KINDS[kind.value], square: square.value };
  const entry = tables.square(piece.square);
  const { steps, jumps } = piece.kind === "king" ? entry.king : entry[`${piece.color}Man`];
  const listed = jumps.map(({ over, landing }) => `over ${over} to ${landing}`).join(", ");
  return {
    piece,
    entry,
    steps,
    jumps,
    stepText: steps.squares.join(", ") || "none",
    jumpText: listed || "none",
  };
}

function pick(picked: number): void {
  square.value = picked;
  const { stepText, jumpText } = lookUp();
  announce(`Steps: ${stepText}. Jumps: ${jumpText}.`);
}

export function SquareStage() {
  const { piece, steps, jumps } = lookUp();
  const arrows: Arrow[] = [
    ...steps.squares.map((to): Arrow => ({ path: [piece.square, to], look: "best" })),
    ...jumps.map(({ landing }): Arrow => ({ path: [piece.square, landing], look: "jump" })),
  ];
  return (
    <Stage caption={`A ${kind.value} on ${piece.square}. Pick any square.`}>
      <Board
        pieces={[piece]}
        arrows={arrows}
        marks={{ selected: [piece.square] }}
        draggable={[piece.square]}
        onPick={pick}
        onDrop={(_, to) => to && pick(to)}
      />
    </Stage>
  );
}

export function SquareTables() {
  const { piece, entry, steps, stepText, jumpText } = lookUp();
  return (
    <>
      <Choice label="Piece" look="palette" value={kind} options={pieceOptions()} />
      <dl class="facts">
        <dt>
          <i class="key best" />
          Steps
        </dt>
        <dd>{stepText}</dd>
        <dt>
          <i class="key jump" />
          Jumps
        </dt>
        <dd>{jumpText}</dd>
      </dl>
      <Word name={`STEPS[${entry.bit}]`} mask={steps} />
      <h2>
        Square {piece.square} is bit {entry.bit}
      </h2>
      <ThreeWords piece={piece} />
      <h2>The generated source</h2>
      <pre class="code" tabIndex={0} role="group" aria-label="The generated source">
        {entry.source}
      </pre>
    </>
  );
}

function ThreeWords({ piece }: { piece: PlacedPiece }) {
  try {
    const masks = tables.masks(Position.fromPieces([piece], "black"));
    return (
      <>
        <p class="note">
          A position is three words: the mover’s pieces, the other side’s, and the kings. With Black
          to move and only this piece:
        </p>
        {(["own", "other", "kings"] as const).map((name) => (
          <Word key={name} name={name} mask={masks[name]} />
        ))}
      </>
    );
  } catch (error) {
    return <p class="note">No position holds this piece. {reason(error)}.</p>;
  }
}
