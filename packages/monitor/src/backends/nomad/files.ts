import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isSystemError, unlessSystemError } from "@lifesign/internal/system-error";
import { writeAtomically } from "@lifesign/internal/write-file";
import type { Cluster, Connection, Credentials } from "@lifesign/nomad";
import * as z from "zod/mini";
import type { Parts } from "../../core/parts.js";
import { nomadPaths } from "./paths.js";
import { placementOf } from "./placement.js";

const text = z.optional(z.string());
const credentialsSchema = z.object({
  token: text,
  httpAuth: text,
  caCert: text,
  caPath: text,
  clientCert: text,
  clientKey: text,
  tlsServerName: text,
  skipVerify: z.optional(z.boolean()),
});

const accessSchema = z.object({ version: z.literal(1), credentials: credentialsSchema });

const fileNameOf = ({ address, region, namespace }: Cluster) =>
  createHash("sha256")
    .update(JSON.stringify([address, region, namespace]))
    .digest("hex");

/** Leaves out the drafts of files that are being written. */
const namesIn = (folder: string) =>
  (unlessSystemError(() => readdirSync(folder), "ENOENT") ?? []).filter((name) => /^\w+$/.test(name));

/** The local files of jobs on Nomad. A cluster's credentials are kept only while it has a job that waits or is not fetched. */
export class NomadFiles {
  readonly #paths: ReturnType<typeof nomadPaths>;

  constructor(private readonly parts: Parts<"home" | "store">) {
    this.#paths = nomadPaths(parts.home);
  }

  log = (id: string) => this.#paths.log(id);
  lock = (id: string) => join(this.#paths.jobs, id, "lock");

  /** The ids of the jobs whose result or log has not been downloaded. */
  unfetched = () => namesIn(this.#paths.unfetched);
  isUnfetched = (id: string) => existsSync(join(this.#paths.unfetched, id));

  credentials(cluster: Cluster): Credentials | undefined {
    try {
      const stored = readFileSync(join(this.#paths.access, fileNameOf(cluster)), "utf8");
      return accessSchema.safeParse(JSON.parse(stored)).data?.credentials;
    } catch (error) {
      // The request goes without credentials, and Nomad's answer says if it needs any.
      if (isSystemError(error) || error instanceof SyntaxError) return undefined;
      throw error;
    }
  }

  saveCredentials({ cluster, credentials }: Connection): void {
    writeAtomically(join(this.#paths.access, fileNameOf(cluster)), JSON.stringify({ version: 1, credentials }));
  }

  /** Call it in a transaction of the store, which keeps `markFetched` from deleting the credentials meanwhile. */
  markUnfetched(id: string, cluster: Cluster): void {
    writeAtomically(join(this.#paths.unfetched, id), fileNameOf(cluster));
  }

  markFetched(id: string): void {
    this.parts.store.transaction(() => {
      rmSync(join(this.#paths.unfetched, id), { force: true });
      this.deleteUnneededCredentials();
    });
  }

  deleteUnneededCredentials(): void {
    const { access } = this.#paths;
    const unneeded = () => namesIn(access).filter((name) => !this.#isNeeded(name));
    if (unneeded().length === 0) return;
    this.parts.store.transaction(() => {
      for (const name of unneeded()) rmSync(join(access, name));
    });
  }

  #isNeeded(name: string): boolean {
    const isOwedBy = (id: string) =>
      unlessSystemError(() => readFileSync(join(this.#paths.unfetched, id), "utf8"), "ENOENT") === name;
    if (this.unfetched().some(isOwedBy)) return true;
    return this.parts.store.sessions.list({ kind: "job", live: true }).some((record) => {
      const placement = placementOf(record);
      return placement?.unsent && fileNameOf(placement.cluster) === name;
    });
  }

  erase(id: string): void {
    rmSync(join(this.#paths.jobs, id), { recursive: true, force: true, maxRetries: 3 });
    this.markFetched(id);
  }
}
