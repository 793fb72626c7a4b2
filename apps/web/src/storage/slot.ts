import { batch, computed, signal, type Signal } from "@preact/signals";
import { PdnGame } from "crownhead";
import { newKey, VERSION, type GameFields, type SavedGame } from "./database";
import { remembered } from "./remembered";
import { change, onChange, shelf } from "./shelf";

/** The game on one of a tab's boards. It follows what other tabs do to that game. */
export class Slot {
  readonly saved: Signal<SavedGame>;
  /** Whether another tab made the last change. */
  isForeign = false;
  readonly #pdn = computed(() => this.saved.value.pdn);
  readonly record = computed(() => new PdnGame(this.#pdn.value));

  constructor(
    readonly kind: SavedGame["kind"],
    first: GameFields,
  ) {
    const key = remembered(`${kind}.key`, "");
    const own = shelf.value.filter((game) => game.kind === kind);
    const last = [...own.filter((game) => game.key === key.value), ...own].find(isReadable);
    // Tabs that have nothing stored yet are all on the same first game.
    this.saved = signal(last ?? { ...this.#stamped(first, false), key: kind });
    this.saved.subscribe((game) => (key.value = game.key));
    onChange(({ added, removed }, isForeign) => {
      if (removed !== this.saved.peek().key) return;
      if (!added) return this.#add(this.#stamped(this.saved.peek(), false));
      this.isForeign = isForeign;
      this.saved.value = added;
    });
  }

  change(fields: Partial<GameFields>): void {
    const before = this.saved.peek();
    change({ added: this.#stamped({ ...before, ...fields }, true), removed: before.key });
  }

  /** Puts a new game on the board. The last one stays on the shelf. */
  begin(fields: GameFields, isKept: boolean): void {
    const isSame = (game: SavedGame) => game.kind === this.kind && game.pdn === fields.pdn;
    const same = isKept && shelf.peek().find((game) => game.isKept && isSame(game));
    if (same) return this.open(same);
    const added = this.#stamped(fields, isKept);
    this.open(added);
    change({ added });
  }

  open(game: SavedGame): void {
    const before = this.saved.peek();
    this.isForeign = false;
    this.saved.value = game;
    if (!before.isKept) change({ removed: before.key });
  }

  #add(added: SavedGame): void {
    batch(() => {
      this.saved.value = added;
      change({ added });
    });
  }

  #stamped(fields: GameFields, isKept: boolean): SavedGame {
    return {
      ...fields,
      version: VERSION,
      key: newKey(),
      kind: this.kind,
      changed: Date.now(),
      isKept,
    };
  }
}

export function isReadable({ pdn }: SavedGame): boolean {
  try {
    return Boolean(new PdnGame(pdn));
  } catch {
    return false;
  }
}
