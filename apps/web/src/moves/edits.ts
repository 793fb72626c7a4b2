/** Changes to the items that a tree was grown from. After one, the tree is out of date. */

import { Position, type Move, type PdnItem, type PdnLine } from "crownhead";
import { isRemark } from "./notes";
import { isStep, notesOf, type Node, type Tree } from "./tree";

const variation = (start: string, items: PdnItem[]): PdnItem => ({
  type: "variation",
  start,
  items,
});

/** Where the node's notes end. */
const groupEnd = (node: Pick<Node, "line" | "index">): number =>
  node.index + 1 + notesOf(node).length;

/** At the end of its line the move lengthens the line, unless that is closed. Else it begins a variation. */
export function addMove(node: Node, move: Move, isClosed: boolean): void {
  const item: PdnItem = { type: "move", move, fen: new Position(node.fen).after(move).fen };
  const next = node.children.find(({ line }) => line === node.line);
  if (!next && !isClosed) node.line.items.push(item);
  else node.line.items.splice(groupEnd(next?.move ? next : node), 0, variation(node.fen, [item]));
}

/** Removes a node with all that follows it. If it has rivals, the first takes its place. */
export function remove(tree: Tree, node: Node): void {
  const [heir, ...rivals] = cutFrom(node).rivals;
  if (heir) node.line.items.push(...withRivals(heir, rivals));
  if (!node.line.items.some(isStep)) detach(tree, node.line);
}

/** Makes a variation change places with the line that it branches from. */
export function promote(tree: Tree, line: PdnLine): void {
  const host = tree.hosts.get(line);
  if (!host) return;
  const replaced =
    line.start === host.fen ? host.children.find((next) => next.line === host.line) : host;
  const outer = host.line.items;
  if (!replaced) {
    detach(tree, line);
    outer.push(...line.items);
    return;
  }
  const { rest, rivals } = cutFrom(replaced);
  detach(tree, line);
  const others = rivals.filter((rival) => rival !== line);
  outer.push(...withRivals(line, [variation(line.start, rest), ...others]));
}

export function setRemarks(node: Node, text: string): void {
  const notes = notesOf(node);
  const first = notes.findIndex((item) => isRemark(item) || item.type === "variation");
  const before = first < 0 ? notes : notes.slice(0, first);
  const after = notes.slice(before.length).filter((item) => !isRemark(item));
  const remarks: PdnItem[] = text.trim() ? [{ type: "comment", text }] : [];
  node.line.items.splice(node.index + 1, notes.length, ...before, ...remarks, ...after);
}

/** The mark is then the visitor's, so a later review must not take it for its own. */
export function setMark(node: Node, text: string): void {
  const notes = notesOf(node);
  const isOld = (item: PdnItem) =>
    item.type === "mark" || (item.type === "comment" && item.text.startsWith("[%mark "));
  const marks: PdnItem[] = text ? [{ type: "mark", text }] : [];
  node.line.items.splice(
    node.index + 1,
    notes.length,
    ...marks,
    ...notes.filter((item) => !isOld(item)),
  );
}

/** Takes a node and what follows out of its line, and parts them from the variations that replace it. */
function cutFrom(node: Node) {
  const rivals = notesOf(node)
    .filter((item) => item.type === "variation")
    .filter(({ start }) => start !== node.fen);
  const rest = node.line.items
    .splice(node.index)
    .filter((item) => !rivals.some((rival) => rival === item));
  return { rest, rivals };
}

/** A line's items, with variations that replace its first move. */
function withRivals(line: PdnLine, rivals: PdnItem[]): PdnItem[] {
  return line.items.toSpliced(
    groupEnd({ line, index: line.items.findIndex(isStep) }),
    0,
    ...rivals,
  );
}

function detach(tree: Tree, line: PdnLine): void {
  const items = tree.hosts.get(line)?.line.items ?? [];
  const place = items.findIndex((item) => item === line);
  if (place >= 0) items.splice(place, 1);
}
