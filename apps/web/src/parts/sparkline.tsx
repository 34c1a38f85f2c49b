const WIDTH = 300;
const HEIGHT = 36;

interface Props {
  /** Time and value, oldest first. */
  points: readonly (readonly [number, number])[];
  /** The value at the top edge. The bottom edge is zero. */
  top: number;
  label: string;
}

/** A small plot of one quantity over time. */
export function Sparkline({ points, top, label }: Props) {
  const [first = 0, last = 0] = [points[0]?.[0], points.at(-1)?.[0]];
  const x = (time: number) => (WIDTH * (time - first)) / Math.max(last - first, 1);
  const y = (value: number) => HEIGHT - 1 - ((HEIGHT - 2) * value) / top;
  const line = points.map(([time, value]) => `${x(time).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  return (
    <svg class="sparkline" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={label}>
      {points.length > 1 && <polygon points={`0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}`} />}
      <polyline points={line} />
    </svg>
  );
}
