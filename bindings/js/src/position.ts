import { call } from "./calls.js";
import type { Color, DiagramOptions, Move, MoveLike, Piece, PlacedPiece } from "./types.js";
import type { Selection, SquarePlace } from "./types.js";

/** A board and the side to move. It is always valid, and never changes. */
export class Position {
  /** The same text for every way of writing the position. */
  readonly fen: string;

  /** The position of a FEN such as `W:WK19,K23:B12,K28`, or the start of a game. */
  constructor(fen = "B:W21-32:B1-12") {
    this.fen = call("position.fen", { fen });
  }

  /** Throws if a side has more than 12 pieces, or a man stands on its crowning row. */
  static fromPieces(pieces: Iterable<PlacedPiece>, turn: Color): Position {
    return new Position(call("fromPieces", { pieces: [...pieces], turn }));
  }

  get turn(): Color {
    return this.ask("turn");
  }

  /** A 64-bit hash that is the same in every release, so it may be stored. */
  get key(): bigint {
    return BigInt(this.ask<string>("key"));
  }

  /** Every piece, lowest square first. */
  pieces(): PlacedPiece[] {
    return this.ask("pieces");
  }

  pieceAt(square: number): Piece | null {
    return this.ask("pieceAt", { square });
  }

  /** With none, the side to move has lost. */
  legalMoves(): Move[] {
    return this.ask("legalMoves");
  }

  /** The legal move that a text such as `11-15` or `7x32` names. An error says why there is none. */
  parseMove(text: string): Move {
    return this.ask("parseMove", { move: text });
  }

  /** The position after a legal move. */
  after(move: MoveLike): Position {
    return new Position(this.ask("after", { move }));
  }

  /**
   * What can follow the squares clicked so far: the piece, then each square that it lands on.
   * Landings may be left out where that leaves no doubt. An error says why no move fits.
   */
  select(squares: readonly number[]): Selection {
    return this.ask("select", { squares });
  }

  withTurn(turn: Color): Position {
    return new Position(this.ask("withTurn", { turn }));
  }

  /** The same position for the other colour: the board is turned round and the sides swapped. */
  flipped(): Position {
    return new Position(this.ask("flipped"));
  }

  equals(other: Position): boolean {
    return this.fen === other.fen;
  }

  toSvg(options: DiagramOptions = {}): string {
    return call("svg", { ...options, game: this });
  }

  toString(): string {
    return this.fen;
  }

  toJSON(): string {
    return this.fen;
  }

  private ask<T>(method: string, values: object = {}): T {
    return call(`position.${method}`, { ...values, fen: this.fen });
  }
}

/** Where each of the 32 squares is on the board. */
export function squares(): SquarePlace[] {
  return call("squares");
}
