import { Box, Transform } from "ink";

/** Lines that already fit the width. Ink keeps each text that it measures for good, so these go past its measuring. */
export function Lines({ lines }: { lines: readonly string[] }) {
  return lines.map((line, row) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its row alone.
    <Box key={row} height={1} flexShrink={0}>
      <Transform transform={() => line}> </Transform>
    </Box>
  ));
}
