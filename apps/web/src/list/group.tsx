import { useId } from "preact/hooks";
import type { Freshness } from "../live/use-polled.js";
import type { Family } from "./arrange.js";
import { Rows } from "./rows.js";

interface Props {
  title: string;
  note?: string | null;
  urgent?: boolean;
  brief?: boolean;
  families: readonly Family[];
  freshness: Freshness;
}

export function Group({ title, note, urgent, brief, families, freshness }: Props) {
  const id = useId();
  return (
    <section class={urgent ? "group urgent" : "group"} aria-labelledby={id}>
      <header id={id}>
        <h2>{title}</h2> {note !== title && <span>{note}</span>}
      </header>
      <div class="card">
        <Rows families={families} freshness={freshness} brief={brief} />
      </div>
    </section>
  );
}
