import { Position } from "crownhead";
import type { ComponentChildren } from "preact";
import type { Arrow } from "../board/arrows";
import { GameStage } from "../moves/game-stage";
import { SIDE } from "../words";
import { cursor, game, mainLine, node, play, slot } from "./state";

/** The analysis board, which the games and the engine's insides are also shown beside. */
export function AnalysisStage(props: {
  arrows?: Arrow[];
  lit?: number[];
  children?: ComponentChildren;
}) {
  const { outcome, claimableDraw } = game.value;
  const declared = node.value === mainLine.value.at(-1) ? slot.record.value.toGame().outcome : null;
  const ending = (outcome ?? declared ?? claimableDraw)?.text;
  return (
    <GameStage
      cursor={cursor}
      position={new Position(node.value.fen)}
      caption={ending ?? `${SIDE[node.value.turn]} to move`}
      isOver={ending !== undefined}
      locked={outcome?.text}
      onMove={play}
      {...props}
    />
  );
}
