import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Gets the value of the button that closed it, or "" after Escape. */
  onClose: (choice: string) => void;
  children: ComponentChildren;
}

/** The browser's own modal dialog, which holds the focus and gives it back. It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={({ currentTarget }) => onClose(currentTarget.returnValue)}>
      <form method="dialog">
        <h2 id={id}>{title}</h2>
        {children}
      </form>
    </dialog>
  );
}
