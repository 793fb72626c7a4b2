/** The position editor. What is on its board need not be a position until it is used. */

import { computed } from "@preact/signals";
import { Position, type Color, type PlacedPiece } from "crownhead";
import { Eraser, Microscope, Swords } from "lucide-preact";
import { Board } from "../board/board";
import { KINDS, pieceOptions, type Kind } from "../board/palette";
import { Stage } from "../board/stage";
import { offerGameFrom } from "../play/new-game";
import { show } from "../settings";
import { remembered } from "../storage/remembered";
import { Button, Choice } from "../ui/controls";
import { announce, attempt } from "../ui/notices";
import { pieceName, reason, SIDE } from "../words";
import { analysePosition } from "./state";

const pieces = remembered<PlacedPiece[]>("editor.pieces", []);
const turn = remembered<Color>("editor.turn", "black");
const tool = remembered<Kind | "eraser">("editor.tool", "black man");

const checked = computed(() => {
  try {
    return { position: Position.fromPieces(pieces.value, turn.value) };
  } catch (error) {
    return { fault: reason(error) };
  }
});

export function setUp(position: Position): void {
  pieces.value = position.pieces();
  turn.value = position.turn;
  show("setup");
}

const pieceOn = (square: number) => pieces.value.find((piece) => piece.square === square);

function put(square: number, piece?: Omit<PlacedPiece, "square">): void {
  const others = pieces.value.filter((placed) => placed.square !== square);
  pieces.value = piece
    ? [...others, { ...piece, square }].sort((a, b) => a.square - b.square)
    : others;
  announce(`${square}: ${piece ? pieceName(piece) : "empty"}. ${checked.value.fault ?? ""}`);
}

function paint(square: number): void {
  const old = pieceOn(square);
  put(
    square,
    tool.value === "eraser" || (old && pieceName(old) === tool.value)
      ? undefined
      : KINDS[tool.value],
  );
}

function carry(from: number, to?: number): void {
  const piece = pieceOn(from);
  put(from);
  if (to) put(to, piece);
}

export function Editor() {
  const { position, fault } = checked.value;
  const eraser = (
    <>
      <Eraser aria-hidden />
      <span class="unseen">eraser</span>
    </>
  );
  return (
    <>
      <Stage caption={`${SIDE[turn.value]} to move`} side={turn.value} refusal={fault}>
        <Board
          pieces={pieces.value}
          draggable={pieces.value.map(({ square }) => square)}
          onPick={paint}
          onDrop={carry}
        />
      </Stage>
      <section class="panel" aria-label="Position editor">
        <div class="card stack padded">
          <Choice
            label="Piece to place"
            look="palette"
            value={tool}
            options={[...pieceOptions(), ["eraser", eraser]]}
          />
          <p class="note">
            Click a square to place the piece, and again to remove it. Pieces can also be dragged,
            or dragged off the board.
          </p>
          <Choice
            label="Side to move"
            value={turn}
            options={[
              ["black", "Black to move"],
              ["white", "White to move"],
            ]}
          />
          <div class="buttons">
            <Button onClick={() => (pieces.value = [])}>Empty board</Button>
            <Button onClick={() => setUp(new Position())}>The start</Button>
          </div>
          <label class="field">
            <span>FEN</span>
            <input
              value={position?.fen ?? ""}
              spellcheck={false}
              onChange={({ currentTarget: { value } }) => attempt(() => setUp(new Position(value)))}
            />
          </label>
        </div>
        <div class="buttons">
          <Button
            icon={Microscope}
            isPrimary
            isOff={!position}
            onClick={() => position && analysePosition(position)}
          >
            Analyse
          </Button>
          <Button
            icon={Swords}
            isOff={!position}
            onClick={() => position && offerGameFrom(position.fen)}
          >
            Play from here
          </Button>
          <Button onClick={() => show("analyse")}>Cancel</Button>
        </div>
      </section>
    </>
  );
}
