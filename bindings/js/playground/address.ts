// Scenes as the fragment of the page's address, and back.

import { blankScene, CONNECTIVITIES, JOBS, RULES, type Job, type Scene } from "./scene";

/** Browsers refuse addresses of about two million characters. */
const LONGEST = 1_500_000;

/** Runs of equal numbers, as `value*count`, joined by `_`. */
function encodeRuns(numbers: ArrayLike<number>): string {
  const runs: string[] = [];
  for (let first = 0, end = 1; first < numbers.length; first = end++) {
    while (end < numbers.length && Object.is(numbers[end], numbers[first])) end++;
    runs.push(end - first > 1 ? `${numbers[first]}*${end - first}` : `${numbers[first]}`);
  }
  return runs.join("_");
}

function decodeRuns(text: string, into: Uint8Array | Float64Array): void {
  let filled = 0;
  for (const run of text.split("_")) {
    const [value, times = "1"] = run.split("*");
    const readable = value === "NaN" || (value !== "" && !Number.isNaN(Number(value)));
    if (!readable) throw new Error("a cell is unreadable");
    const end = filled + count(times);
    into.fill(Number(value), filled, end);
    filled = end;
  }
  if (filled !== into.length) throw new Error("it does not hold every cell once");
}

function count(text: string | null): number {
  if (!/^\d{1,9}$/.test(text ?? "")) throw new Error("a count is missing");
  return Number(text);
}

function oneOf<Choice extends string>(choices: readonly Choice[], text: string | null): Choice {
  const found = choices.find((choice) => choice === text);
  if (!found) throw new Error(`it names none of ${choices.join(", ")}`);
  return found;
}

/** The fragment for the job on show and the scenes that the user changed; undefined if it would be too long. */
export function writeAddress(job: Job, scenes: Scene[]): string | undefined {
  const fields = new URLSearchParams({ job });
  for (const scene of scenes) {
    const parts = { ...scene, marks: encodeRuns(scene.marks), values: encodeRuns(scene.values) };
    for (const [name, value] of Object.entries(parts)) {
      if (name !== "job") fields.set(`${scene.job}.${name}`, String(value));
    }
  }
  const fragment = `#${fields}`;
  return fragment.length <= LONGEST ? fragment : undefined;
}

/** Undoes {@link writeAddress}. Throws if the fragment is damaged. */
export function readAddress(fragment: string): { job: Job; scenes: Scene[] } {
  const fields = new URLSearchParams(fragment.slice(1));
  const scenes = JOBS.filter((job) => fields.has(`${job}.rows`)).map((job): Scene => {
    const field = (name: keyof Scene): string => fields.get(`${job}.${name}`) ?? "";
    const scene = blankScene(job, count(field("rows")), count(field("cols")));
    decodeRuns(field("marks"), scene.marks);
    decodeRuns(field("values"), scene.values);
    const time = Number.parseFloat(field("time"));
    if (scene.marks.length === 0 || !Number.isFinite(time) || time < 0) throw new Error("it is incomplete");
    return {
      ...scene,
      connectivity: oneOf(CONNECTIVITIES, field("connectivity")),
      breaches: count(field("breaches")),
      outside: field("outside") === "true",
      proof: field("proof") === "true",
      rule: oneOf(RULES, field("rule")),
      time,
    };
  });
  return { job: oneOf(JOBS, fields.get("job") ?? "route"), scenes };
}
