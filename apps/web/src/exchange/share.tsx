import { useSignal } from "@preact/signals";
import { Copy, Download } from "lucide-preact";
import { useEffect, useId } from "preact/hooks";
import * as analysis from "../analyse/state";
import { gameAt, pathTo } from "../moves/tree";
import * as play from "../play/state";
import { bottom, view } from "../settings";
import { Button, IconButton, Switch } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { attempt, tell } from "../ui/notices";
import { download } from "./download";
import { gameLink, positionLink } from "./link";

export function Share() {
  const { slot, cursor } = view.value === "play" ? play : analysis;
  const [record, node] = [slot.record.value, cursor.node.value];
  const [link, isPortable] = [useSignal(""), useSignal(false)];
  useEffect(
    () => attempt(async () => (link.value = await gameLink(record, pathTo(node)))),
    [record, node],
  );

  const pdn = isPortable.value ? record.toPortable() : record.text;
  const diagram = () => gameAt(node).toSvg({ bottom: bottom.value, title: record.title });
  const name = record.title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60) || "game";
  return (
    <Dialog title="Share">
      <Copyable label="FEN" text={node.fen} />
      <Copyable label="Link to the position" text={positionLink(node.fen)} />
      <Copyable label="Link to the game" text={link.value} />
      <Copyable label="PDN" text={pdn} rows={6} />
      <Switch label="Simpler PDN, for CheckerBoard" value={isPortable} />
      <div class="buttons">
        <Button
          icon={Download}
          label="Download PDN"
          onClick={() => download(`${name}.pdn`, new Blob([pdn]))}
        >
          PDN
        </Button>
        <Button
          icon={Download}
          label="Download diagram (SVG)"
          onClick={() => download(`${name}.svg`, new Blob([diagram()]))}
        >
          Diagram (SVG)
        </Button>
      </div>
    </Dialog>
  );
}

function Copyable({ label, text, rows }: { label: string; text: string; rows?: number }) {
  const id = useId();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      tell("Copied.");
    } catch {
      (document.getElementById(id) as HTMLInputElement).select();
      tell("This browser does not let the page copy. The text is selected for you.");
    }
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="copyable">
        {rows ? (
          <textarea id={id} class="code" readonly rows={rows} value={text} />
        ) : (
          <input id={id} class="code" readonly value={text} />
        )}
        <IconButton icon={Copy} label={`Copy ${label}`} onClick={copy} />
      </div>
    </div>
  );
}
