/** Where squares are on the screen, in squares from the top left corner. */

import { squares, type Color } from "crownhead";

export interface Point {
  x: number;
  y: number;
}

export const SQUARES = squares();

export function corner(square: number, bottom: Color): Point {
  const { row = 0, column = 0 } = SQUARES[square - 1] ?? {};
  return bottom === "black" ? { x: column, y: 7 - row } : { x: 7 - column, y: row };
}

/** The playing squares in reading order. */
export function rows(bottom: Color): number[][] {
  const laid: number[][] = [];
  for (const { square } of SQUARES) {
    const { x, y } = corner(square, bottom);
    (laid[y] ??= [])[x >> 1] = square;
  }
  return laid;
}

export function squareAt({ x, y }: Point, bottom: Color): number | undefined {
  return rows(bottom)[Math.floor(y)]?.find((square) => corner(square, bottom).x === Math.floor(x));
}

/** The CSS `translate` that takes something of a square's size there. */
export const shift = ({ x, y }: Point): string => `${x * 100}% ${y * 100}%`;
