// Scenes as the fragment of the page's address, and back. docs/playground.md describes the format.

import { blankDrawing, isProblem, JOBS, PROBLEMS, sceneOf, type Drawing, type Job, type Scene } from "./scene";
import { DEFAULTS, parseSetting, SETTING_NAMES, type SettingName, type Settings } from "./settings";
import { messageOf } from "./words";

/** Browsers refuse addresses of about two million characters. */
const LONGEST = 1_500_000;

/** Each brings the fields of one version to the next. An address with no version is of version 1. */
const MIGRATIONS: ((fields: URLSearchParams) => void)[] = [
  (fields) => {
    // With no choice stated, the cut lay nearest the source just when its proof was on.
    if (!fields.has("cut.nearest") && fields.get("cut.proof") === "false") fields.set("cut.nearest", "any");
  },
];
const VERSION = MIGRATIONS.length + 1;

/** The bit of the field `marks` that stands for a wall. */
const WALL = 1;

/** The settings that every scene has. They come last, so that an address that was cut short is noticed. */
const REQUIRED: SettingName[] = ["connectivity", "breaches", "outside", "proof", "rule", "time"];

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

/** A change of a setting, or of another job's drawing, need not encode a large drawing again. */
const encoded = new WeakMap<Drawing, Record<string, string>>();

function drawingFields(drawing: Drawing): Record<string, string> {
  const { rows, cols, origin, walls, marks, values } = drawing;
  const fields = encoded.get(drawing) ?? {
    rows: String(rows),
    cols: String(cols),
    ...(origin !== "plain" && { origin }),
    ...(walls.some((hardness) => hardness > 1) && { hardness: encodeRuns(walls) }),
    marks: encodeRuns(marks.map((bits, index) => bits | (walls[index] && WALL))),
    values: encodeRuns(values),
  };
  encoded.set(drawing, fields);
  return fields;
}

function writeScene({ job, drawing, settings }: Scene): string {
  const isNeeded = (name: SettingName): boolean => settings[name] !== DEFAULTS[name];
  const names = [...SETTING_NAMES.filter((name) => !REQUIRED.includes(name) && isNeeded(name)), ...REQUIRED];
  const fields = [...Object.entries(drawingFields(drawing)), ...names.map((name) => [name, String(settings[name])])];
  // Only the sign of an exponent needs escaping.
  return fields.map(([name, value]) => `&${job}.${name}=${value.replaceAll("+", "%2B")}`).join("");
}

/** The fragment for the job on show and these scenes. If they do not all fit, the largest are left out. */
export function writeAddress(job: Job, scenes: Scene[], longest = LONGEST): { fragment: string; leftOut: Job[] } {
  const parts = scenes.map((scene) => ({ job: scene.job, text: writeScene(scene) }));
  let fragment = `#v=${VERSION}&job=${job}`;
  const leftOut: Job[] = [];
  for (const part of parts.sort((one, other) => one.text.length - other.text.length)) {
    if (fragment.length + part.text.length <= longest) fragment += part.text;
    else leftOut.push(part.job);
  }
  return { fragment: fragment + leftOut.map((name) => `&${name}.omitted=true`).join(""), leftOut };
}

type Field = (name: string) => string | null;

function readOrigin(job: Job, { rows, cols }: Drawing, origin: string | null): Drawing["origin"] {
  if (origin === null) return "plain";
  if (origin === "room" && job === "cut" && rows === 50 && cols === 50) return origin;
  if (isProblem(origin) && PROBLEMS[origin] === job) return origin;
  throw new Error("its origin does not fit it");
}

function readDrawing(job: Job, field: Field): Drawing {
  const blank = blankDrawing(job, { rows: count(field("rows")), cols: count(field("cols")) });
  const { walls, marks, values } = blank;
  decodeRuns(field("marks") ?? "", marks);
  decodeRuns(field("values") ?? "", values);
  if (marks.length === 0) throw new Error("it has no cells");
  decodeRuns(field("hardness") ?? `1*${walls.length}`, walls);
  return {
    ...blank,
    origin: readOrigin(job, blank, field("origin")),
    walls: walls.map((hardness, index) => marks[index] & WALL && Math.max(1, hardness)),
    marks: marks.map((bits) => bits & ~WALL),
  };
}

function readSettings(field: Field): Partial<Settings> {
  const settings: Partial<Settings> = {};
  for (const name of SETTING_NAMES) {
    const text = field(name);
    if (text === null && !REQUIRED.includes(name)) continue;
    const setting = parseSetting(name, text ?? "");
    if (!setting) throw new Error(`its setting "${name}" is ${text === null ? "missing" : "unreadable"}`);
    Object.assign(settings, setting);
  }
  return settings;
}

/** Undoes {@link writeAddress}. A damaged scene is left out, and `faults` tells of it. */
export function readAddress(fragment: string): { job: Job; scenes: Scene[]; leftOut: Job[]; faults: string[] } {
  const fields = new URLSearchParams(fragment.slice(1));
  const version = Number(fields.get("v") ?? 1);
  if (!(version >= 1 && version <= VERSION))
    return {
      job: "route",
      scenes: [],
      leftOut: [],
      faults: ["This address is damaged, or is from a newer playground."],
    };
  for (const migrate of MIGRATIONS.slice(version - 1)) migrate(fields);
  const shown = JOBS.find((job) => job === (fields.get("job") ?? "route"));
  const faults = shown ? [] : [`This address is damaged: its job is none of ${JOBS.join(", ")}.`];
  const scenes: Scene[] = [];
  for (const job of JOBS.filter((name) => fields.has(`${name}.rows`))) {
    const field: Field = (name) => fields.get(`${job}.${name}`);
    try {
      scenes.push(sceneOf(job, readDrawing(job, field), readSettings(field)));
    } catch (error) {
      faults.push(`The ${job} drawing in this address is damaged: ${messageOf(error)}.`);
    }
  }
  return { job: shown ?? "route", scenes, leftOut: JOBS.filter((job) => fields.has(`${job}.omitted`)), faults };
}
