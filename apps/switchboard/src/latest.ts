/** Returns a runner that applies an answer only if no newer question has been asked. */
export function latestOnly() {
  let newest = 0;
  return async <T>(question: Promise<T>, apply: (answer: T) => void) => {
    const ticket = ++newest;
    const answer = await question;
    if (ticket === newest) apply(answer);
  };
}
