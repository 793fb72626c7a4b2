/** The half of the page that has the board. */

import type { Color } from "crownhead";
import { ArrowUpDown, Hash } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { bottom, showsNumbers } from "../settings";
import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/keys";
import { other } from "../words";
import { Disc } from "./disc";

interface Props {
  caption: string;
  /** The side that the caption is about. */
  side?: Color;
  refusal?: string;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Stage({ caption, side, refusal, tools, children }: Props) {
  const flip = () => (bottom.value = other(bottom.value));
  useKeys({ f: flip });
  return (
    <section class="stage" aria-label="Board and moves">
      <p class={refusal ? "caption refused" : "caption"}>
        {side && !refusal && <Disc color={side} kind="man" />}
        {refusal || caption}
      </p>
      <div class="board-row">{children}</div>
      <div class="tools">
        {tools}
        <span class="gap" />
        <IconButton
          icon={Hash}
          label="Square numbers"
          isPressed={showsNumbers.value}
          onClick={() => (showsNumbers.value = !showsNumbers.value)}
        />
        <IconButton icon={ArrowUpDown} label="Flip the board" onClick={flip} />
      </div>
    </section>
  );
}
