import { ApiError, type Client, createClient, type Endpoint } from "@lifesign/client";
import { createProbe, type Probe } from "@lifesign/probe";
import { isLocked } from "@lifesign/store";
import { type Discovery, daemonFiles, discoverySchema, type HomeOption, readJson } from "./files.js";

export interface FindOptions extends HomeOption {
  probe?: Probe;
}

export type Found = { held: false } | { held: true; discovery: Discovery | undefined };

/** The lock alone says whether a daemon exists. The discovery file counts only while the lock is held. */
export function findDaemon({ home, probe = createProbe() }: FindOptions): Found {
  const files = daemonFiles({ home });
  if (!isLocked(files.lock)) return { held: false };
  const discovery = readJson(files.discovery, discoverySchema);
  // A daemon that has only just taken the lock may not have removed its predecessor's file yet.
  const stale = discovery && probe.check(discovery.process).verdict === "gone";
  return { held: true, discovery: stale ? undefined : discovery };
}

export function endpointOf({ port, token }: Discovery): Required<Endpoint> {
  return { url: `http://127.0.0.1:${port}`, token };
}

/** A client with full rights. It finds the daemon anew for each request, so it outlasts restarts. It starts nothing. */
export function localClient(options: FindOptions = {}): Client {
  const { home } = daemonFiles(options);
  const probe = options.probe ?? createProbe();
  return createClient(() => {
    const found = findDaemon({ home, probe });
    if (found.held && found.discovery) return endpointOf(found.discovery);
    throw new ApiError("UNREACHABLE", `No daemon serves ${home}. \`lifesign daemon start\` starts one.`);
  });
}
