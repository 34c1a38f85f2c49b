import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

/** A titled part of a session's page. */
export function Panel({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="panel card" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}
