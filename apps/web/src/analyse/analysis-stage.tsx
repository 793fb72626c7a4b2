import type { ReadonlySignal } from "@preact/signals";
import { Position, type Move, type PdnGame } from "crownhead";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Arrow } from "../board/arrows";
import { GameStage } from "../moves/game-stage";
import type { Cursor } from "../moves/move-list";
import { endOf, gameAt } from "../moves/tree";
import { SIDE } from "../words";

interface Props {
  /** The game that is analysed, or the scratch copy of it. */
  board: { record: ReadonlySignal<PdnGame>; cursor: Cursor; play: (move: Move) => void };
  arrows?: Arrow[];
  lit?: number[];
  children?: ComponentChildren;
}

/** A board on which either side can move, anywhere in a game. */
export function AnalysisStage({ board: { record, cursor, play }, ...props }: Props) {
  const node = cursor.node.value;
  const { outcome, ending } = useMemo(() => {
    const { outcome, claimableDraw } = gameAt(node);
    const declared = node === endOf(cursor.tree.value.root) ? record.value.toGame().outcome : null;
    return { outcome, ending: (outcome ?? declared ?? claimableDraw)?.text };
  }, [node]);
  return (
    <GameStage
      cursor={cursor}
      position={new Position(node.fen)}
      caption={ending ?? `${SIDE[node.turn]} to move`}
      isOver={ending !== undefined}
      locked={outcome?.text}
      onMove={play}
      {...props}
    />
  );
}
