/** What fill.js must have made, as another host reads it. There, whatever was still alive is `unknown`. */
export const STANDINGS = [
  ...["native", "portable"].flatMap((keeper) => [
    `${keeper}-bytes failed`,
    `${keeper}-capped succeeded`,
    `${keeper}-killed killed`,
    `${keeper}-live unknown`,
  ]),
  "greeting succeeded",
  "missing not-started",
  "slow timed-out",
  "flaky failed",
  "flaky failed",
  "web stopped",
  "queued queued",
  "dependent queued",
  "unseen failed",
  "placed failed",
  "tracked-live unknown",
  "tracked-gone lost",
  "tracked-footer failed",
  "claude closed",
  "claude unknown",
];
