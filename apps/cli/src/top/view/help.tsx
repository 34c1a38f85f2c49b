import { Box, Text } from "ink";
import { KEY_HELP } from "../keys.js";

export function Help() {
  return (
    <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
      {KEY_HELP.map(([keys, effect]) => (
        <Box key={keys} flexShrink={0}>
          <Box width={16} flexShrink={0}>
            <Text bold>{keys}</Text>
          </Box>
          <Text>{effect}</Text>
        </Box>
      ))}
    </Box>
  );
}
