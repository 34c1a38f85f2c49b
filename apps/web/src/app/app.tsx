import { useEffect, useMemo } from "preact/hooks";
import { InputRightProvider } from "../answer/input-right.js";
import { Daemon, DaemonContext } from "../live/daemon.js";
import { Dashboard } from "./dashboard.js";
import { SignedOut } from "./signed-out.js";
import { useToken } from "./use-token.js";

export function App() {
  const { token, signingIn, problem, refused } = useToken();
  const daemon = useMemo(() => (token && !signingIn ? new Daemon(token) : undefined), [token, signingIn]);

  useEffect(() => {
    const watching = new AbortController();
    void daemon?.watch(watching.signal);
    return () => watching.abort();
  }, [daemon]);

  if (!daemon) return signingIn ? null : <SignedOut problem={problem} />;
  return (
    <DaemonContext key={token} value={daemon}>
      <InputRightProvider>
        <Dashboard onRefused={refused} />
      </InputRightProvider>
    </DaemonContext>
  );
}
