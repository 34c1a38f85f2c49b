import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./icon.js";

const CONFIRMATION_MS = 2500;

/** A command with a button that copies it. `what` names it for a screen reader. */
export function Copyable({ text, what }: { text: string; what: string }) {
  const code = useRef<HTMLElement>(null);
  const [result, setResult] = useState<"Copied" | "Selected">();

  useEffect(() => {
    const timer = result && setTimeout(() => setResult(undefined), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [result]);

  // A browser may refuse the clipboard. The text is then selected, ready for the keyboard's own copy.
  const select = () => {
    if (code.current) getSelection()?.selectAllChildren(code.current);
    setResult("Selected");
  };
  const copy = () => navigator.clipboard?.writeText(text).then(() => setResult("Copied"), select) ?? select();

  return (
    <div class="copyable">
      <code ref={code}>{text}</code>
      <button type="button" class="button" onClick={copy} aria-live="polite">
        <Icon name={result === "Copied" ? "check" : "copy"} />
        {result ?? "Copy"}
        <span class="unseen"> {what}</span>
      </button>
    </div>
  );
}
