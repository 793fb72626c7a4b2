/** Reading a move's notes. */

import type { PdnItem } from "crownhead";

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

export const MARKS: Record<string, string> = {
  "!": "good",
  "!!": "brilliant",
  "!?": "interesting",
  "?!": "dubious",
  "?": "mistake",
  "??": "blunder",
};

/** Whether a program wrote the comment, as a review does. */
export const isCommand = (text: string): boolean =>
  /^\[(%eval|%mark|Crownhead:) [^\]]*\]$/.test(text);

export const isRemark = (item: PdnItem): item is PdnItem & { type: "comment" } =>
  item.type === "comment" && !isCommand(item.text);

export const remarksIn = (notes: PdnItem[]): string =>
  notes
    .filter(isRemark)
    .map(({ text }) => text)
    .join("\n");

export function signsIn(notes: PdnItem[]): string[] {
  return notes.flatMap((item) => {
    if (item.type === "glyph") return GLYPHS[item.number] || `$${item.number}`;
    return item.type === "mark" ? item.text : [];
  });
}

/** Black's score, as a review wrote it. */
export function scoreIn(notes: PdnItem[]): string | undefined {
  const scores = notes.map(
    (item) => item.type === "comment" && /^\[%eval ([^\]]*)\]$/.exec(item.text)?.[1],
  );
  return scores.find((score) => typeof score === "string");
}
