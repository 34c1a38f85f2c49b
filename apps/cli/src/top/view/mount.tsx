// The entry of the bundle that holds Ink and React.
import { Writable } from "node:stream";
import { Box, render } from "ink";
import { useMemo, useSyncExternalStore } from "react";
import type { Key } from "../keys.js";
import { listLines } from "../list-lines.js";
import type { Store } from "../store.js";
import { Footer } from "./footer.js";
import { Help } from "./help.js";
import { Lines } from "./lines.js";
import { PreviewPane } from "./preview-pane.js";
import { useKeys } from "./use-keys.js";

interface Props {
  store: Store;
  onKey: (key: Key) => void;
}

function Top({ store, onKey }: Props) {
  const state = useSyncExternalStore(store.subscribe, () => store.state);
  useKeys(onKey, () => ["reply", "search"].includes(store.state.mode.type));
  const list = useMemo(() => listLines(state), [state]);
  return (
    <Box flexDirection="column" width={state.columns} height={state.rows}>
      {state.mode.type === "help" ? (
        <Help />
      ) : (
        <>
          <Box flexDirection="column" overflowY="hidden">
            <Lines lines={list} />
          </Box>
          <PreviewPane state={state} />
        </>
      )}
      <Footer state={state} />
    </Box>
  );
}

/** Reads keys and draws the state, until the returned function is called. */
export function mount({
  onFrame,
  onBug,
  ...props
}: Props & { onFrame: (lines: string[]) => void; onBug: (error: unknown) => void }): () => void {
  const frames = new Writable({
    decodeStrings: false,
    write(frame: string, _encoding, done) {
      if (frame !== "") onFrame(frame.split("\n"));
      done();
    },
  });
  Object.defineProperty(frames, "columns", { get: () => props.store.state.columns });
  // With `debug`, Ink writes each frame whole, and leaves the cursor to its reader.
  const options = { stdout: frames as NodeJS.WriteStream, debug: true, exitOnCtrlC: false, patchConsole: false };
  const ink = render(<Top {...props} />, { ...options, isScreenReaderEnabled: false });
  ink.waitUntilExit().catch(onBug);
  return () => ink.unmount();
}
