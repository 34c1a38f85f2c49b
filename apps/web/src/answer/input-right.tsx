import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Load, usePolled } from "../live/use-polled.js";

/** Whether this browser may type into sessions. The right has `expired` once the daemon that gave it has ended. */
type InputRight = "held" | "absent" | "expired";

const loadRight: Load<InputRight> = async (client, signal) => {
  const { mayType, inputExpired } = await client.access({ signal });
  return mayType ? "held" : inputExpired ? "expired" : "absent";
};

const RightContext = createContext<InputRight | undefined>(undefined);

export function InputRightProvider({ children }: { children: ComponentChildren }) {
  return <RightContext value={usePolled(loadRight).data}>{children}</RightContext>;
}

/** Undefined until the daemon has said. */
export const useInputRight = () => useContext(RightContext);
