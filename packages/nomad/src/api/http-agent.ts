import { readdirSync, readFileSync, statSync } from "node:fs";
import { Agent } from "node:http";
import { Agent as SecureAgent } from "node:https";
import { isIP } from "node:net";
import { join } from "node:path";
import { checkServerIdentity, createSecureContext, type PeerCertificate } from "node:tls";
import { invalid } from "../errors.js";
import type { Connection, Credentials } from "./connection.js";

/** A Nomad agent takes 100 connections from one address, and many processes may be sharing those. */
const POOL = { keepAlive: true, maxSockets: 16, maxFreeSockets: 1 };

function authorities({ caCert, caPath }: Credentials): Buffer[] | undefined {
  if (caCert) return [readFileSync(caCert)];
  if (!caPath) return undefined;
  const paths = readdirSync(caPath, { recursive: true, encoding: "utf8" }).map((name) => join(caPath, name));
  return paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
}

function secureContextOf(credentials: Credentials) {
  const { clientCert, clientKey } = credentials;
  if (!clientCert !== !clientKey) throw invalid("set both NOMAD_CLIENT_CERT and NOMAD_CLIENT_KEY, or neither");
  try {
    const [cert, key] = [clientCert, clientKey].map((path) => (path ? readFileSync(path) : undefined));
    return createSecureContext({ ca: authorities(credentials), cert, key });
  } catch (error) {
    // The file system's errors and OpenSSL's both have a code.
    if (error instanceof Error && "code" in error)
      throw invalid(`cannot use the TLS files for Nomad: ${error.message}`);
    throw error;
  }
}

export function agentFor({ cluster, credentials }: Connection): Agent {
  if (!cluster.address.startsWith("https:")) return new Agent(POOL);
  const { tlsServerName: name, skipVerify } = credentials;
  return new SecureAgent({
    ...POOL,
    secureContext: secureContextOf(credentials),
    rejectUnauthorized: !skipVerify,
    ...(name && !isIP(name) && { servername: name }),
    ...(name && { checkServerIdentity: (_: string, peer: PeerCertificate) => checkServerIdentity(name, peer) }),
  });
}
