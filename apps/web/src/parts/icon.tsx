const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2";

/** SVG paths, on a grid of 16 by 16. */
const PATHS = {
  pulse: "M1.5 8.5h3l2-5 3 9 2-4h3",
  play: `${RING}M6.8 5.8v4.4L10.2 8z`,
  alert: "M8 2 14.5 13.5h-13zM8 6.5v3m0 2v.01",
  flag: "M3.5 14V2.5h9l-2 3.25 2 3.25h-9",
  ring: RING,
  clock: `${RING}M8 5v3l2 1.5`,
  pause: `${RING}M6.5 6v4m3-4v4`,
  question: `${RING}M6.3 6.4A1.7 1.7 0 1 1 8 8.2v.6M8 11v.01`,
  failure: `${RING}M6 6l4 4m0-4-4 4`,
  over: `${RING}M5.5 8h5`,
  check: "M3 8.5 6.5 12 13 4.5",
  stop: "M4.5 4.5h7v7h-7z",
  dot: "M8 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  dashed:
    "M6.5 2.2a6 6 0 0 1 3 0M12.2 3.8a6 6 0 0 1 1.6 2.7M13.8 9.5a6 6 0 0 1-1.6 2.7M9.5 13.8a6 6 0 0 1-3 0M3.8 12.2a6 6 0 0 1-1.6-2.7M2.2 6.5a6 6 0 0 1 1.6-2.7",
  restart: "M13.3 9.5A5.5 5.5 0 1 1 12.5 4.8M13 2v3.2H9.8",
  remove: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.7 9h6.6l.7-9",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8L14 14",
  copy: "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  follow: "M4 3.5l4 4 4-4M4 8.5l4 4 4-4",
  filter: "M2.5 4h11M4.5 8h7M6.5 12h3",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  back: "M10 3.5 5.5 8l4.5 4.5",
  close: "M4 4l8 8m0-8-8 8",
  theme: `${RING}v12M8 5h4.8M8 8h6M8 11h4.8`,
  keyboard: "M1.5 4h13v8.5h-13zM4.5 7v.01M7 7v.01M9.3 7v.01M11.6 7v.01M5.5 10h5",
  send: "M13 3.5v5H3.5M6.5 5.5l-3 3 3 3",
  first: "M3.5 3h9M4 11l4-4 4 4",
  fit: "M9.5 2.5h4v4M13.5 2.5 9.5 6.5M6.5 13.5h-4v-4M2.5 13.5l4-4",
  branch:
    "M4.5 2v8.5m0 0a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4M11.5 6a1.7 1.7 0 1 0 0-3.4 1.7 1.7 0 0 0 0 3.4c0 3-7 1.5-7 4.5",
  spinner: "M8 2a6 6 0 1 1-6 6",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the words beside it carry the meaning. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
