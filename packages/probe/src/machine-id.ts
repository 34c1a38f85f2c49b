/**
 * A machine's id is hashed before it is stored, as machine-id(5) asks: 64 bits cannot give back an id of 128.
 * The hash is FNV-1a, since loading node:crypto costs every caller milliseconds.
 */
export function hashMachineId(id: string): string {
  const step = (hash: bigint, char: string) => BigInt.asUintN(64, (hash ^ BigInt(char.charCodeAt(0))) * 0x100000001b3n);
  return [...`lifesign host ${id}`].reduce(step, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}
