import type { Page } from "playwright-core";

/** The texts of the log's lines, or of other parts of it, that can be seen. */
export const inView = (page: Page, selector = ".log-text") =>
  page.getByRole("log").evaluate((log, selector) => {
    const { top, bottom } = log.getBoundingClientRect();
    return [...log.querySelectorAll(selector)]
      .filter((line) => line.getBoundingClientRect().bottom > top && line.getBoundingClientRect().top < bottom)
      .map((line) => line.textContent);
  }, selector);
