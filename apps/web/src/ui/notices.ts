/** What the page tells the visitor in passing. */

import { signal } from "@preact/signals";
import { reason } from "../words";

export interface Notice {
  text: string;
  /** Something that happened since, and has nothing to undo. */
  news?: string;
  isWarning?: boolean;
  undo?: () => void;
  /** The names of all that `undo` brings back. */
  deleted?: string[];
}

const SHOWN_MS = 8000;

export const notice = signal<Notice | null>(null);
/** The latest things said to a screen reader alone. */
export const announcements = signal<{ id: number; text: string }[]>([]);

/** News that has nothing to undo joins a notice that has, so that its Undo stays. */
export function tell(text: string, undo?: () => void): void {
  const earlier = notice.peek();
  if (undo || !earlier?.undo) showBriefly({ text, undo });
  else showBriefly({ ...earlier, news: text });
}

/** A deletion that follows another joins its notice, so that one Undo brings back both. */
export function tellDeleted(name: string, restore: () => void): void {
  const earlier = notice.peek()?.deleted ? notice.peek() : null;
  const deleted = [...(earlier?.deleted ?? []), name];
  const undo = () => {
    restore();
    earlier?.undo?.();
  };
  showBriefly({ text: `Deleted ${new Intl.ListFormat("en").format(deleted)}.`, undo, deleted });
}

function showBriefly(shown: Notice): void {
  notice.value = shown;
  setTimeout(() => notice.peek() === shown && (notice.value = null), SHOWN_MS);
}

/** It stays until it is dismissed or another takes its place. */
export function warn(error: unknown): void {
  notice.value = { text: reason(error), isWarning: true };
}

/** Does something that the engine may refuse. */
export function attempt(action: () => unknown): void {
  void (async () => await action())().catch(warn);
}

export function announce(text: string): void {
  const earlier = announcements.peek();
  announcements.value = [...earlier.slice(-3), { id: (earlier.at(-1)?.id ?? 0) + 1, text }];
}
