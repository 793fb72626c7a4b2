import { X } from "lucide-preact";
import { Button, IconButton } from "./controls";
import { notice } from "./notices";

export function Toast() {
  const shown = notice.value;
  const dismiss = () => (notice.value = null);
  const undo = () => {
    dismiss();
    shown?.undo?.();
  };
  return (
    <div class="toast-place" aria-live="polite">
      {shown && (
        <div class={shown.isWarning ? "toast warning" : "toast"}>
          <p>{shown.text}</p>
          {shown.undo && <Button onClick={undo}>Undo</Button>}
          {shown.news && <p>{shown.news}</p>}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
