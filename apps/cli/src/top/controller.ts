import { rowTitle, VIEWS } from "@lifesign/format";
import type { Monitor, Session } from "@lifesign/monitor";
import { acknowledge, reply, restart, stop } from "./actions.js";
import { indexOfSession } from "./entries.js";
import { messageOfForeseen } from "./foreseen.js";
import { edited, type Key } from "./keys.js";
import { type Action, obstacleTo } from "./offers.js";
import type { SessionFeed } from "./session-feed.js";
import { chosenSession, listHeight, type Mode, type Notice } from "./state.js";
import type { Store } from "./store.js";

/** What the keys need of the program around them. */
export interface Host {
  quit(): void;
  suspend(): void;
  repaint(): void;
  /** Attaches or jumps, and gives the sentence to show afterwards. */
  open(session: Session): Promise<string>;
  onBug(error: unknown): void;
}

const LIST: Mode = { type: "list" };
const ACTION_KEYS: Partial<Record<string, Action>> = {
  enter: "open",
  r: "reply",
  a: "acknowledge",
  R: "restart",
  s: "stop",
};

/** Turns keys into changes of the state, and into actions on sessions. */
export class Controller {
  /** The actions under way, by session id. A session takes one at a time, so a key that is pressed twice acts once. */
  readonly pending = new Map<string, Promise<unknown>>();

  constructor(
    private readonly monitor: Monitor,
    private readonly store: Store,
    private readonly feed: SessionFeed,
    private readonly host: Host,
  ) {}

  readonly onKey = (key: Key): void => {
    const { mode, notice } = this.store.state;
    if (notice && notice.tone !== "progress") this.store.update({ notice: null });
    if (key.name === "ctrl-c") this.host.quit();
    else if (key.name === "ctrl-z") this.host.suspend();
    else if (key.name === "ctrl-l") this.host.repaint();
    else if (mode.type === "list") this.#inList(key);
    else if (mode.type === "search") this.#inSearch(key);
    else if (mode.type === "reply") this.#inReply(mode, key);
    else if (mode.type === "confirm") this.#inConfirmation(mode, key);
    else this.store.update({ mode: LIST });
  };

  #inList({ name }: Key): void {
    const { store } = this;
    const { view, zoomed } = store.state;
    const action = ACTION_KEYS[name];
    if (action) this.#begin(action);
    else if (name === "q") this.host.quit();
    else if (name === "/") store.update({ mode: { type: "search" }, zoomed: false });
    else if (name === "?") store.update({ mode: { type: "help" } });
    else if (name === "p") store.update({ zoomed: !zoomed });
    else if (name === "esc") store.update(zoomed ? { zoomed: false } : { search: "", view: "all" });
    else if (name === "tab" || name === "shift-tab") {
      store.update({ view: VIEWS.at((VIEWS.indexOf(view) + (name === "tab" ? 1 : -1)) % VIEWS.length) });
      this.feed.refresh();
    } else this.#move(name);
  }

  #move(name: string): void {
    const { state } = this.store;
    const [page, all] = [listHeight(state), state.entries.length];
    const steps = {
      up: -1,
      k: -1,
      down: 1,
      j: 1,
      "page-up": -page,
      "page-down": page,
      home: -all,
      g: -all,
      end: all,
      G: all,
    };
    const step = (steps as Partial<Record<string, number>>)[name];
    if (step) this.store.update({ chosen: state.chosen + step });
  }

  #inSearch(key: Key): void {
    const { store } = this;
    const search = edited(store.state.search, key);
    if (key.name === "enter") store.update({ mode: LIST });
    else if (key.name === "esc") store.update({ mode: LIST, search: "" });
    else if (search === store.state.search) this.#move(key.name);
    else {
      store.update({ search });
      this.feed.refresh();
    }
  }

  #begin(action: Action): void {
    const { store } = this;
    const session = chosenSession(store.state);
    if (!session || this.pending.has(session.id)) return;
    const obstacle = obstacleTo(action, session);
    if (obstacle) this.#tell("failed", `${rowTitle(session)} ${obstacle}.`);
    else if (action === "reply") {
      store.update({ mode: { type: "reply", session, text: "" } });
      this.feed.refresh();
    } else if (action === "open") this.#perform(session, "Opening", () => this.host.open(session));
    else if (action === "acknowledge") this.#perform(session, "Acknowledging", () => this.#acknowledge(session));
    else store.update({ mode: { type: "confirm", session, action } });
  }

  /** The session then leaves the top of the list. The choice stays there, on whatever needs a person next. */
  async #acknowledge(session: Session): Promise<string> {
    const { chosen } = this.store.state;
    const result = await acknowledge(this.monitor, session);
    const listing = await this.feed.list();
    const isStillChosen = indexOfSession(this.store.state.entries, session.id) === this.store.state.chosen;
    this.store.update(isStillChosen ? { ...listing, chosen } : listing);
    return result;
  }

  #inReply(mode: Mode & { type: "reply" }, key: Key): void {
    const { store } = this;
    const { session, text } = mode;
    if (key.name === "esc") store.update({ mode: LIST });
    else if (this.pending.has(session.id)) return;
    else if (key.name !== "enter") store.update({ mode: { ...mode, text: edited(text, key) } });
    // In an agent's dialog, Enter alone would approve.
    else if (text.trim() === "" && session.agent) this.#tell("failed", "Type a reply first.");
    else {
      this.#perform(session, "Sending to", async () => {
        const result = await reply(this.monitor, session, text);
        // After a failure the text stays, so that it can be corrected.
        if (store.state.mode === mode) store.update({ mode: LIST });
        return result;
      });
    }
  }

  #inConfirmation({ session, action }: Mode & { type: "confirm" }, { name }: Key): void {
    this.store.update({ mode: LIST });
    if (name !== "y") return;
    if (action === "stop") this.#perform(session, "Stopping", () => stop(this.monitor, session));
    else this.#perform(session, "Restarting", () => restart(this.monitor, session));
  }

  #perform(session: Session, progress: string, work: () => Promise<string>): void {
    this.#tell("progress", `${progress} ${rowTitle(session)}…`);
    const finished = work()
      .then(
        (result) => this.#tell("done", result),
        (error) => this.#tell("failed", messageOfForeseen(error)),
      )
      .catch(this.host.onBug)
      .finally(() => {
        this.pending.delete(session.id);
        this.feed.refresh();
      });
    this.pending.set(session.id, finished);
  }

  #tell(tone: Notice["tone"], text: string): void {
    this.store.update({ notice: { tone, text } });
  }
}
