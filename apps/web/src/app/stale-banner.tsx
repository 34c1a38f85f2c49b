import type { ApiError } from "@lifesign/client";
import { Icon } from "../parts/icon.js";
import { formatTime } from "../words/text.js";

interface Props {
  error: ApiError;
  /** When the data on the page was last current, if there is any. */
  asOf: number | undefined;
}

export function StaleBanner({ error, asOf }: Props) {
  const lost = error.code === "UNREACHABLE";
  return (
    <div class="banner" role="alert">
      <Icon name="alert" />
      <p>
        <strong>{lost ? "The daemon is not answering." : error.message}</strong>{" "}
        {asOf !== undefined && `This page is stale: it shows what was true at ${formatTime(asOf, Date.now())}. `}
        {lost && (
          <>
            Jobs run on without the daemon, and <code>lifesign daemon restart</code> brings it back.
          </>
        )}
      </p>
    </div>
  );
}
