import type { Piece } from "crownhead";

export function Disc({ color, kind }: Piece) {
  return (
    <svg class={`disc ${color}`} viewBox="0 0 100 100" aria-hidden>
      <circle class="shadow" cx="50" cy="55" r="39.5" />
      <circle class="edge" cx="50" cy="52.5" r="38" />
      <circle class="face" cx="50" cy="48" r="38" />
      <circle class="ridge" cx="50" cy="48" r="30" />
      {kind === "king" ? (
        <path class="crown" d="M35 60l-4-22 11 9 8-15 8 15 11-9-4 22z" />
      ) : (
        <circle class="ridge" cx="50" cy="48" r="20" />
      )}
    </svg>
  );
}
