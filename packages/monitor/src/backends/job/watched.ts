import { type FSWatcher, watch } from "node:fs";
import { unlessSystemError } from "@lifesign/internal/system-error";

/** The kernel drops file events when too many wait, so nothing is believed for longer than this. */
const BELIEVED_MS = 15_000;

/** A value that is forgotten at the first file event on its path. */
export class Watched<T> {
  #watcher: FSWatcher | undefined;
  #kept: { value: T; at: number } | undefined;

  constructor(
    private readonly path: string,
    private readonly onEvent?: () => void,
  ) {}

  get(now: number): T | undefined {
    return this.#kept && now - this.#kept.at < BELIEVED_MS ? this.#kept.value : undefined;
  }

  /** A value that was read before the watch began may be out of date already, so the first call only begins it. */
  keep(value: T, at: number): void {
    const forget = () => {
      this.forget();
      this.onEvent?.();
    };
    if (this.#watcher) this.#kept = { value, at };
    else this.#watcher = unlessSystemError(() => watch(this.path, { persistent: false }, forget).on("error", forget));
  }

  forget(): void {
    this.#watcher?.close();
    this.#watcher = this.#kept = undefined;
  }
}
