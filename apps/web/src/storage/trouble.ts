import { signal } from "@preact/signals";

/** Why things are not being kept, for as long as that lasts. */
export const trouble = signal("");

export function explain(error: unknown): string {
  switch ((error as Error | null)?.name) {
    case "QuotaExceededError":
      return "This browser’s storage is full";
    case "VersionError":
      return "This browser’s storage belongs to a newer version of this page";
    default:
      return "This browser does not let the page store anything";
  }
}
