import { SocketAddress } from "node:net";

/** A listening TCP socket. */
export interface Listener {
  address: string;
  port: number;
}

/** One spelling for each address, with an IPv4 address that is mapped into IPv6 as plain IPv4. */
function canonical(address: string): string {
  if (!address.includes(":")) return address;
  const [withoutZone = ""] = address.split("%");
  return new SocketAddress({ address: withoutZone, family: "ipv6" }).address.replace(/^::ffff:(?=.*\.)/, "");
}

/**
 * The listeners that would get a connection to `address`. As in the kernel, one that is bound to that very address
 * outranks a wildcard on the same port, and an IPv4 wildcard outranks an IPv6 one, which can take IPv4 too.
 */
export function listenersReachedAt<T extends Listener>(listeners: T[], address: string | undefined): T[] {
  if (address === undefined) return listeners;
  const target = canonical(address);
  const bestFirst = target.includes(":") ? [target, "::"] : [target, "0.0.0.0", "::"];
  const ranked = listeners
    .map((listener) => ({ listener, rank: bestFirst.indexOf(canonical(listener.address)) }))
    .filter(({ rank }) => rank >= 0);
  const bestRanks = new Map<number, number>();
  for (const { listener, rank } of ranked)
    bestRanks.set(listener.port, Math.min(rank, bestRanks.get(listener.port) ?? rank));
  return ranked.filter(({ listener, rank }) => rank === bestRanks.get(listener.port)).map(({ listener }) => listener);
}
