import { once } from "node:events";
import { createRequire } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Monitor } from "@lifesign/monitor";
import { tell } from "../output.js";
import { count } from "../present/text.js";
import { stdout } from "../stdio.js";
import { Controller } from "./controller.js";
import { Display } from "./display.js";
import { listLines } from "./list-lines.js";
import { openSession } from "./open-session.js";
import { PreviewFeed } from "./preview-feed.js";
import { SessionFeed } from "./session-feed.js";
import { Store } from "./store.js";

/** Ink and React are in a bundle of their own, which no other command reads. */
const loadView = (): Promise<typeof import("./view/mount.js")> => createRequire(import.meta.url)("./top-view.cjs");

/** Runs the full-screen list until the person quits or the signal aborts. */
export async function runTop(monitor: Monitor, project: string | undefined, interrupted: AbortSignal): Promise<void> {
  const display = new Display();
  const store = new Store(display.size);
  const feed = new SessionFeed(monitor, store, project);
  const cursor = monitor.latestCursor();
  store.update(await feed.list());
  // Ink takes longer to load and to draw its first frame than all else together, so the list does not wait for it.
  display.open();
  display.show(listLines(store.state));
  const { mount } = await loadView();

  const ending = new AbortController();
  const signal = AbortSignal.any([interrupted, ending.signal]);
  const bugs: unknown[] = [];
  const quit = () => ending.abort();
  const onBug = (error: unknown) => {
    if (!signal.aborted) bugs.push(error);
    quit();
  };
  const previews = new PreviewFeed(monitor, store, onBug);
  const onResize = () => {
    store.update(display.size);
    display.repaint();
  };

  /** Takes the keyboard and draws, until the returned function is called. */
  function takeTerminal(): () => void {
    store.update(display.size);
    stdout().on("resize", onResize);
    // Ink ends the process at once on a signal for which it has the only listener.
    process.on("SIGINT", quit).on("SIGTERM", quit);
    const unmount = mount({ store, onKey: controller.onKey, onFrame: (lines) => display.show(lines), onBug });
    const stopPreviews = previews.start();
    return () => {
      stdout().off("resize", onResize);
      process.off("SIGINT", quit).off("SIGTERM", quit);
      stopPreviews();
      unmount();
    };
  }

  let release: (() => void) | undefined;
  async function lend<Result>(work: () => Promise<Result>): Promise<Result> {
    await nextTurn(); // Ink cannot be unmounted while it handles a key.
    release?.();
    release = undefined;
    // Standard input stops reading only if it is paused once Ink's listener has gone, and would take the other's keys.
    await nextTurn();
    process.stdin.pause();
    await nextTurn();
    display.close();
    try {
      return await work();
    } finally {
      if (!signal.aborted) {
        display.open();
        release = takeTerminal();
      }
    }
  }

  const controller: Controller = new Controller(monitor, store, feed, {
    quit,
    onBug,
    repaint: () => display.repaint(),
    // As the terminal's own Ctrl-Z would, this stops the whole process group. The call returns after `fg`.
    suspend: () => process.platform === "win32" || lend(async () => process.kill(0, "SIGTSTP")).catch(onBug),
    open: (session) => openSession(monitor, session, { lend, quit, signal }),
  });

  release = takeTerminal();
  feed.follow(cursor, signal).catch(onBug);
  if (!signal.aborted) await once(signal, "abort");
  release?.();
  release = undefined;
  display.close();
  await finishActions(controller, store);
  if (bugs.length > 0) throw bugs[0];
}

/** A restart that is cut short would leave its job stopped. */
async function finishActions({ pending }: Controller, store: Store): Promise<void> {
  await nextTurn();
  if (pending.size === 0) return;
  tell(`Waiting for ${count(pending.size, "action")} to finish.`);
  store.subscribe((before) => {
    const { notice } = store.state;
    if (notice && notice !== before.notice) tell(notice.text);
  });
  await Promise.all(pending.values());
}
