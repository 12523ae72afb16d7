/** With no time given, it only puts what follows in a task of its own, so that the page can draw and take input first. */
export const sleep = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
