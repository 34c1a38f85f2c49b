import type { Page } from "playwright-core";

/** Runs in the browser. */
export function textsInView(log: Element, selector: string) {
  const { top, bottom } = log.getBoundingClientRect();
  return [...log.querySelectorAll(selector)]
    .filter((line) => line.getBoundingClientRect().bottom > top && line.getBoundingClientRect().top < bottom)
    .map((line) => line.textContent);
}

/** The texts of the log's lines, or of other parts of it, that can be seen. */
export const inView = (page: Page, selector = ".log-text") => page.getByRole("log").evaluate(textsInView, selector);
