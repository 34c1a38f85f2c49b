// The layout is that of https://www.sqlite.org/fileformat2.html#the_write_ahead_log
export const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
const MAGIC_LITTLE_ENDIAN = 0x377f0682;
const MAGIC_BIG_ENDIAN = 0x377f0683;

interface Frame {
  page: number;
  content: Buffer;
  /** On the last frame of a transaction, the database's size in pages. Otherwise 0. */
  pagesAfterCommit: number;
}

/** The frames up to the first that is torn or left over from an earlier use of the file. */
function validFrames(wal: Buffer): Frame[] {
  if (wal.length < WAL_HEADER_BYTES) return [];
  const magic = wal.readUInt32BE(0);
  if (magic !== MAGIC_LITTLE_ENDIAN && magic !== MAGIC_BIG_ENDIAN) return [];
  const pageSize = wal.readUInt32BE(8);
  if (pageSize < 512 || pageSize > 65536 || (pageSize & (pageSize - 1)) !== 0) return [];

  const words = new DataView(wal.buffer, wal.byteOffset, wal.length);
  const littleEndian = magic === MAGIC_LITTLE_ENDIAN;
  let first = 0;
  let second = 0;
  const addToChecksum = (start: number, length: number) => {
    for (let at = start; at < start + length; at += 8) {
      first = (first + words.getUint32(at, littleEndian) + second) >>> 0;
      second = (second + words.getUint32(at + 4, littleEndian) + first) >>> 0;
    }
  };
  const checksumIsAt = (at: number) => first === wal.readUInt32BE(at) && second === wal.readUInt32BE(at + 4);

  addToChecksum(0, 24);
  if (!checksumIsAt(24)) return [];
  const salts = wal.subarray(16, 24);
  const frameBytes = FRAME_HEADER_BYTES + pageSize;
  const frames: Frame[] = [];
  for (let at = WAL_HEADER_BYTES; at + frameBytes <= wal.length; at += frameBytes) {
    const page = wal.readUInt32BE(at);
    if (page === 0 || !salts.equals(wal.subarray(at + 8, at + 16))) break;
    addToChecksum(at, 8);
    addToChecksum(at + FRAME_HEADER_BYTES, pageSize);
    if (!checksumIsAt(at + 16)) break;
    const content = wal.subarray(at + FRAME_HEADER_BYTES, at + frameBytes);
    frames.push({ page, content, pagesAfterCommit: wal.readUInt32BE(at + 4) });
  }
  return frames;
}

/** The database as it would be after a checkpoint: with every committed transaction of the log, and no other. */
export function applyWal(database: Buffer, wal: Buffer): Buffer {
  const frames = validFrames(wal);
  const committed = frames.slice(0, frames.findLastIndex((frame) => frame.pagesAfterCommit > 0) + 1);
  const last = committed.at(-1);
  if (!last) return database;
  const pageSize = last.content.length;
  // Pages that neither file has stay missing, so that SQLite reports the damage.
  const image = Buffer.alloc(Math.min(last.pagesAfterCommit * pageSize, database.length + committed.length * pageSize));
  database.copy(image);
  for (const { page, content } of committed) {
    if (page * pageSize <= image.length) content.copy(image, (page - 1) * pageSize);
  }
  return image;
}
