// Keeps a costly result for as long as the question stays the same.

/** A function that computes anew only when an argument is another object, or value, than in the last call. */
export function memo<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, place) => Object.is(arg, args[place]))) last = { args, result: compute(...args) };
    return last.result;
  };
}
