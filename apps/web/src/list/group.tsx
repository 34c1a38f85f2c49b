import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props {
  title: string;
  /** Stands beside the title. */
  aside?: ComponentChildren;
  urgent?: boolean;
  children: ComponentChildren;
}

/** A titled card of rows. */
export function Group({ title, aside, urgent, children }: Props) {
  const id = useId();
  return (
    <section class={urgent ? "group urgent" : "group"} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2> {aside}
      </header>
      <div class="card">{children}</div>
    </section>
  );
}
