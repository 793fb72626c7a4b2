import { book } from "../engine/book";
import { ancestry, numbered } from "../moves/tree";
import { scoreText } from "../words";
import { cursor, game, node, play } from "./state";

/** One row, which keeps its height in the book and out of it. */
export function BookMoves() {
  const lines = book.lines(game.value);
  return (
    <div class="card book" role="group" aria-label="Opening book">
      <strong>Book</strong>
      {lines.map(({ moves: [move], score }) => (
        <button key={move.notation} type="button" onClick={() => play(move)}>
          {move.notation} <small>{scoreText(score, node.value.turn, false)}</small>
        </button>
      ))}
      {lines.length === 0 && <Departure />}
    </div>
  );
}

function Departure() {
  const ply = book.leftAt(game.value);
  // Counted from the end, since a game begins at the last set-up of its line.
  const step = ply === null ? undefined : ancestry(node.value).at(ply - game.value.moves().length);
  if (!step?.move) return <span class="note">Not in the book</span>;
  return (
    <span class="note">
      Left with{" "}
      <button type="button" class="link" onClick={() => cursor.go(step)}>
        {numbered(step.clock - 1)} {step.move.notation}
      </button>
    </span>
  );
}
