/** Matches this text literally, in any case. */
export function literalPattern(text: string, flags = ""): RegExp {
  return new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), `i${flags}`);
}
