import type { Session } from "@lifesign/client";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { InputNotice } from "../answer/input-notice.js";
import { useInputRight } from "../answer/input-right.js";
import { useDaemon } from "../live/daemon.js";
import { useTask } from "../live/use-task.js";
import { Icon } from "../parts/icon.js";
import { Problem } from "../parts/problem.js";
import type { Emulator } from "./emulator.js";
import { KeyQueue } from "./key-queue.js";
import { type ScreenState, useScreen } from "./use-screen.js";

const PHASES: Record<ScreenState["phase"], string> = {
  loading: "Loading…",
  live: "Live",
  dropped: "Stale: the screen may have changed",
  closed: "As the job left it",
};

/** The keys that a phone's keyboard lacks. */
const KEYS: Record<string, (emulator: Emulator) => string> = {
  Esc: () => "\x1b",
  Tab: () => "\t",
  Up: (emulator) => emulator.arrow("A"),
  Down: (emulator) => emulator.arrow("B"),
  Enter: () => "\r",
  "Ctrl-C": () => "\x03",
};

/** A job's terminal, or the screen of an agent's pane. With the right to type, it takes keys. */
export function TerminalPanel({ session, stale }: { session: Session; stale: boolean }) {
  const { id, input, pane, state } = session;
  const { client } = useDaemon();
  const panel = useRef<HTMLElement>(null);
  const parent = useRef<HTMLDivElement>(null);
  const [emulator, setEmulator] = useState<Emulator>();
  const [problem, setProblem] = useState<string>();
  const resize = useTask();
  const screen = useScreen(session, emulator);
  const phase = stale && screen.phase === "live" ? "dropped" : screen.phase;
  // Nobody may type into a screen that they cannot see as it is.
  const takesKeys = useInputRight() === "held" && phase === "live" && state !== "ended";
  const keys = useMemo(
    () =>
      new KeyQueue(
        (raw, signal) => client.send(id, { raw }, { signal }),
        (cause) => setProblem(`Some keys may not have arrived. ${cause}`),
      ),
    [client, id],
  );

  useEffect(() => {
    const opening = import("./emulator.js").then(
      ({ Emulator }) =>
        parent.current &&
        new Emulator(
          parent.current,
          (typed) => keys.push(typed),
          () => panel.current?.focus(),
        ),
      () => void setProblem("The terminal could not be loaded. Reload the page."),
    );
    void opening.then((opened) => setEmulator(opened ?? undefined));
    return () => void opening.then((opened) => opened?.close());
  }, [keys]);

  useEffect(() => {
    if (emulator) emulator.takesKeys = takesKeys;
  }, [emulator, takesKeys]);

  const extent = [screen.size && `${screen.size.columns} × ${screen.size.rows}`, pane && `${pane.backend} ${pane.id}`];
  return (
    <section ref={panel} class="log card dark terminal-panel" aria-label="Terminal" tabIndex={-1}>
      {problem && <Problem onDismiss={() => setProblem(undefined)}>{problem}</Problem>}
      {resize.problem && <Problem onDismiss={resize.dismiss}>It could not be resized. {resize.problem}</Problem>}
      <div ref={parent} class={phase === "dropped" ? "terminal-screen stale" : "terminal-screen"} />
      {state !== "ended" && <InputNotice />}
      {takesKeys && emulator && (
        <div class="log-bar terminal-keys">
          {Object.entries(KEYS).map(([name, keyOf]) => (
            <button
              key={name}
              type="button"
              class="button"
              // The terminal keeps the focus, and a phone its keyboard.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => keys.push(keyOf(emulator))}
            >
              {name}
            </button>
          ))}
          <span class="quiet wide-only">
            <kbd>Ctrl-\</kbd> leaves the terminal
          </span>
          {input === "terminal" && (
            <button
              type="button"
              class="button plain"
              title="Gives the job's terminal the size of this panel"
              onClick={() => resize.run(() => client.resize(id, emulator.fittingSize))}
            >
              <Icon name="fit" /> <span class="log-label">Fit</span>
            </button>
          )}
        </div>
      )}
      <div class="log-foot">
        <span>{extent.filter(Boolean).join(" · ")}</span>{" "}
        <span class={phase === "dropped" ? "attention" : undefined}>{screen.problem ?? PHASES[phase]}</span>
      </div>
    </section>
  );
}
