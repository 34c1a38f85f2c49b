import type { ApiError } from "@lifesign/client";
import { Icon } from "../parts/icon.js";
import { formatTime } from "../words/text.js";

interface Props {
  error: ApiError;
  /** When the data on the page was last current, if there is any. */
  asOf: number | undefined;
}

export function StaleBanner({ error, asOf }: Props) {
  // An answer that makes no sense may come from another program that has taken the daemon's port.
  const lost = error.code === "UNREACHABLE" || error.code === "BAD_RESPONSE";
  return (
    <div class="banner" role="alert">
      <Icon name="alert" />
      <p>
        <strong>{error.code === "UNREACHABLE" ? "The daemon is not answering." : error.message}</strong>{" "}
        {asOf !== undefined && `This page is stale: it shows what was true at ${formatTime(asOf, Date.now())}. `}
        {lost && (
          <>
            Jobs run on without the daemon. <code>lifesign web</code> starts it and opens this page again, also if its
            port has changed. If it hangs, run <code>lifesign daemon restart</code> first.
          </>
        )}
      </p>
    </div>
  );
}
