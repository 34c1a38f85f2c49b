import type { Stream } from "../types.js";

const KIB = 1024;
const MIB = 1024 * KIB;

/** The cap of a log that names none: 64 MiB. */
export const DEFAULT_CAP_BYTES = 64 * MIB;
/** The smallest cap: 64 KiB. */
export const SMALLEST_CAP_BYTES = 64 * KIB;
/** The largest cap: 64 GiB. */
export const LARGEST_CAP_BYTES = 64 * 1024 * MIB;

export const MIN_SEGMENT_BYTES = 4 * KIB;
export const MAX_SEGMENT_BYTES = MIB;
export const HEADER_BYTES = 12;
export const NEWLINE = 0x0a;
/** The last instant that a `Date` can hold. */
export const MAX_TIME = 8.64e15;

const STDOUT_TAG = 0xf1;
const STDERR_TAG = 0xf2;

export interface FrameHeader {
  stream: Stream;
  length: number;
  time: number;
}

export function segmentName(start: number): string {
  return `${start.toString(16).padStart(16, "0")}.seg`;
}

export function segmentStart(name: string): number | undefined {
  return /^000[0-9a-f]{13}\.seg$/.test(name) ? Number.parseInt(name, 16) : undefined;
}

export function readU64(view: DataView, at: number): number {
  return view.getUint32(at, true) + view.getUint32(at + 4, true) * 2 ** 32;
}

export function writeU64(view: DataView, at: number, value: number): void {
  view.setUint32(at, value % 2 ** 32, true);
  view.setUint32(at + 4, Math.floor(value / 2 ** 32), true);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function encodeHeader(view: DataView, { stream, length, time }: FrameHeader): void {
  view.setUint32(0, (stream === "stdout" ? STDOUT_TAG : STDERR_TAG) | (length << 8), true);
  writeU64(view, 4, time);
}

/** Undefined for bytes that no writer could have produced. */
export function decodeHeader(view: DataView, at: number): FrameHeader | undefined {
  const tag = view.getUint8(at);
  const length = view.getUint32(at, true) >>> 8;
  const time = readU64(view, at + 4);
  if (tag !== STDOUT_TAG && tag !== STDERR_TAG) return undefined;
  if (length === 0 || length > MAX_SEGMENT_BYTES || time > MAX_TIME) return undefined;
  return { stream: tag === STDOUT_TAG ? "stdout" : "stderr", length, time };
}
