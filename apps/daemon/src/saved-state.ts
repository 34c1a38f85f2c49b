import { readJson, writePrivately } from "@lifesign/control/internal";
import * as z from "zod/mini";

const schema = z.partial(
  z.object({ port: z.int().check(z.minimum(1), z.maximum(65_535)), cursor: z.int().check(z.minimum(0)) }),
);

/** The state that outlasts a restart of the daemon: its port, and the last event that it saw. */
export class SavedState {
  #stored: z.infer<typeof schema>;

  constructor(private readonly path: string) {
    this.#stored = readJson(path, schema) ?? {};
  }

  get stored(): Readonly<z.infer<typeof schema>> {
    return this.#stored;
  }

  save(port: number, cursor: number): void {
    if (port === this.#stored.port && cursor === this.#stored.cursor) return;
    writePrivately(this.path, JSON.stringify({ port, cursor }));
    this.#stored = { port, cursor };
  }
}
