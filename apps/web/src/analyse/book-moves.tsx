import { book } from "../engine/book";
import { ancestry, numbered, type Node } from "../moves/tree";
import { scoreText } from "../words";
import { cursor, game, node, play } from "./state";

/** It has room for two rows of moves, and keeps that height in the book and out of it. */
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
  const step = lastWithBookMoves();
  if (!step?.move || !step.parent) return <span class="note">Not in the book</span>;
  const played = step.move.notation;
  const isBookMove = book.lines(step.parent.fen).some(({ moves }) => moves[0].notation === played);
  return (
    <span class="note">
      {isBookMove ? "The line ends with" : "Left with"}{" "}
      <button type="button" class="link" onClick={() => cursor.go(step)}>
        {numbered(step.clock - 1)} {played}
      </button>
    </span>
  );
}

/** The last move on the way to the board that was made where the book offers some. */
function lastWithBookMoves(): Node | undefined {
  const length = game.value.moves().length;
  if (length === 0) return;
  const first = book.leftAt(game.value) ?? length;
  // Counted from the end, since a game begins at the last set-up of its line.
  const steps = ancestry(node.value).slice(-length);
  return [steps[first], steps[first - 1]].find(
    (step) => step?.parent && book.lines(step.parent.fen).length > 0,
  );
}
