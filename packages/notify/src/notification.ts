/** One thing to tell a person. All of its text is shown as text, whatever it holds. */
export interface Notification {
  /** The same for every attempt and every channel, so that a receiver can drop repeats. */
  id: string;
  title: string;
  text: string;
  /** Output, oldest first. Where a service has a length limit, the oldest lines are left out. */
  lines?: string[];
  /** Raises the priority, where the service has one. */
  urgent?: boolean;
  /** More fields for the JSON that webhooks and commands get. */
  data?: Record<string, unknown>;
}

export function toJson({ id, title, text, lines = [], urgent = false, data }: Notification): object {
  return { ...data, id, title, text, lines, urgent };
}
