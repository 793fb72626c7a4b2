import { ChartLine, Square } from "lucide-preact";
import { MARKS } from "../moves/notes";
import type { Findings } from "../storage/database";
import { Button } from "../ui/controls";
import { scoreText } from "../words";
import { endReview, findings, isReviewing, plies, startReview } from "./review";
import { cursor, node } from "./state";

function goTo(ply: number): void {
  cursor.go(plies.value[ply] ?? cursor.tree.value.root);
}

export function ReviewPanel() {
  const found = findings.value;
  const mistakes = found?.judgements.filter(({ mark }) => mark) ?? [];
  return (
    <div class="stack scrolls" role="group" aria-label="Review" tabIndex={0}>
      {found && found.plies > 0 && <Graph found={found} />}
      {isReviewing.value ? (
        <progress
          aria-label="Moves reviewed"
          max={plies.value.length || 1}
          value={found?.judgements.length ?? 0}
        />
      ) : (
        <p class={found ? "summary" : "empty"}>
          {found?.summary ??
            "The engine scores each move of the main line, marks the mistakes and adds better lines."}
        </p>
      )}
      {mistakes.length > 0 && (
        <ul class="mistakes" aria-label="Mistakes">
          {mistakes.map(({ ply, text, mark, score, provenDraw }) => (
            <li key={ply}>
              <button
                type="button"
                class={`step ${MARKS[mark ?? ""]}`}
                aria-current={plies.value[ply] === node.value}
                onClick={() => goTo(ply)}
              >
                <span>{text}</span>
                <small>
                  {ply === found?.losingPly ? "the losing move" : MARKS[mark ?? ""]},{" "}
                  {scoreText(score, "black", provenDraw)}
                </small>
              </button>
            </li>
          ))}
        </ul>
      )}
      <Button
        icon={isReviewing.value ? Square : ChartLine}
        isPrimary={!found && !isReviewing.value}
        onClick={isReviewing.value ? endReview : startReview}
      >
        {isReviewing.value ? "Stop" : found ? "Review again" : "Review the game"}
      </Button>
    </div>
  );
}

/** Black's outlook after each move: the more of the graph is dark, the better for Black. */
function Graph({ found: { judgements, plies: length } }: { found: Findings }) {
  const x = (ply: number) => ((ply + 1) / length) * 100;
  const y = (outlook: number) => 50 - 46 * outlook;
  const points = judgements.map(({ ply, score }) => `${x(ply)},${y(score.outlook)}`);
  const start = x((judgements[0]?.ply ?? length) - 1);
  const current = plies.value.indexOf(node.value);
  const here = judgements.find(({ ply }) => ply === current);

  function seek({ currentTarget, clientX, buttons }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    if (buttons === 1) goTo(Math.min(Math.round(((clientX - left) / width) * length), length) - 1);
  }
  return (
    <div
      class="graph"
      role="slider"
      tabIndex={0}
      aria-label="Score through the game"
      aria-valuemin={0}
      aria-valuemax={length}
      aria-valuenow={current + 1}
      aria-valuetext={here && `${here.text}, ${scoreText(here.score, "black", here.provenDraw)}`}
      onPointerDown={seek}
      onPointerMove={seek}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden>
        <rect class="white" x={start} width={100 - start} height="100" />
        <polygon
          class="black"
          points={`${start},100 ${start},${y(judgements[0]?.score.outlook ?? 0)} ${points.join(" ")} 100,100`}
        />
        <line class="level" x2="100" y1="50" y2="50" />
        {current >= 0 && <line class="here" x1={x(current)} x2={x(current)} y2="100" />}
      </svg>
      {judgements.map(
        ({ ply, mark, score }) =>
          mark && (
            <i
              key={ply}
              class={MARKS[mark]}
              style={{ left: `${x(ply)}%`, top: `${y(score.outlook)}%` }}
            />
          ),
      )}
    </div>
  );
}
