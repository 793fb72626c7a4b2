import { call } from "./calls.js";
import { Position } from "./position.js";
import type { Ballot, Color, DiagramOptions, Move, MoveLike, Outcome } from "./types.js";
import type { StoredGame } from "./types.js";

/** A game in progress, which knows the draw rules. A method that throws changes nothing. */
export class Game {
  // Not `#stored`, which the proxies of view libraries cannot reach.
  private stored: StoredGame;
  /** The game as it was before each `undo`. */
  private undone: StoredGame[] = [];

  /** With `drawOnClaim`, a draw by the rules waits for {@link claimDraw}. */
  constructor(start: Position | string = new Position(), options: { drawOnClaim?: boolean } = {}) {
    this.stored = call("game.new", { ...options, game: start });
  }

  /** The game that {@link toJSON} gave. It is replayed, so a damaged one is refused. */
  static fromJSON(stored: StoredGame): Game {
    const game = new Game();
    game.stored = call("game.check", { game: stored });
    return game;
  }

  /** A game in which the three moves of one of the {@link ballots} have been made. */
  static fromBallot(number: number): Game {
    return Game.fromJSON(call("game.fromBallot", { number }));
  }

  get start(): Position {
    return new Position(this.stored.start);
  }

  get position(): Position {
    return new Position(this.ask("position"));
  }

  /** How the game ended, or null while it goes on. */
  get outcome(): Outcome | null {
    return this.ask("outcome");
  }

  get claimableDraw(): Outcome | null {
    return this.ask("claimableDraw");
  }

  /** The plies since a capture or a move by a man. At 80 the game is drawn. */
  get reversiblePlies(): number {
    return this.ask("reversiblePlies");
  }

  /** The number of the ballot that the first three moves reached. */
  get ballot(): number | null {
    return this.ask("ballot");
  }

  moves(): Move[] {
    return this.ask("moves");
  }

  /** The start, and the position after each move. */
  positions(): Position[] {
    return this.ask<string[]>("positions").map((fen) => new Position(fen));
  }

  /** Makes a move. An error says why it is illegal, or that the game is over. */
  play(move: MoveLike): void {
    this.change("play", { move });
  }

  /** Makes all of these moves or, if one is refused, none. */
  playAll(moves: Iterable<MoveLike>): void {
    this.change("playAll", { moves: [...moves] });
  }

  /** Takes back the last move, with any ending declared after it. False if there was neither. */
  undo(): boolean {
    const before = this.stored;
    this.stored = this.ask("undo");
    const hasChanged = JSON.stringify(before) !== JSON.stringify(this.stored);
    if (hasChanged) this.undone.push(before);
    return hasChanged;
  }

  /** Puts back what {@link undo} took, unless the game has changed since. */
  redo(): boolean {
    const later = this.undone.pop();
    this.stored = later ?? this.stored;
    return later !== undefined;
  }

  resign(loser: Color): void {
    this.change("resign", { loser });
  }

  loseOnTime(loser: Color): void {
    this.change("loseOnTime", { loser });
  }

  agreeDraw(): void {
    this.change("agreeDraw");
  }

  /** Ends the game with its {@link claimableDraw}, and throws if it has none. */
  claimDraw(): void {
    this.change("claimDraw");
  }

  /** The moves and the ending. For tags and notes, give this to `new PdnGame`. */
  toPdn(): string {
    return this.ask("pdn");
  }

  /** A diagram that also shows the last move. */
  toSvg(options: DiagramOptions = {}): string {
    return call("svg", { ...options, game: this });
  }

  /** A form to store, which every later release reads. */
  toJSON(): StoredGame {
    return JSON.parse(JSON.stringify(this.stored)) as StoredGame;
  }

  private ask<T>(method: string, values: object = {}): T {
    return call(`game.${method}`, { ...values, game: this.stored });
  }

  private change(method: string, values: object = {}): void {
    this.stored = this.ask(method, values);
    this.undone = [];
  }
}

/** The 174 three-move openings. */
export function ballots(): Ballot[] {
  return call("ballots");
}
