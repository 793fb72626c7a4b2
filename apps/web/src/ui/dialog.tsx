import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../settings";
import { IconButton } from "./controls";
import { notice } from "./notices";
import { Toast } from "./toast";

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  const close = () => (dialog.value = null);
  useLayoutEffect(() => {
    const [shown, opener] = [element.current, document.activeElement as HTMLElement | null];
    notice.value = null;
    shown?.showModal();
    return () => {
      shown?.close();
      opener?.focus();
    };
  }, []);
  const cancel = () => {
    notice.value = null;
    close();
  };
  return (
    <dialog
      ref={element}
      aria-label={title}
      onClose={(event) => event.currentTarget.isConnected && cancel()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={cancel} />
      </div>
      <div class="stack">{children}</div>
      {/* All that is outside a modal dialog is hidden from a screen reader. */}
      <Toast />
    </dialog>
  );
}
