// Checks the types of what a caller gives, and turns it into arguments. The module checks the values.

import type { Argument, Value } from "./abi";
import type { TypedArray } from "./types";

export interface Shape {
  readonly rows: number;
  readonly cols: number;
  /** Whether a wall may take more than 1 from a budget. */
  readonly hasHardness?: boolean;
}

/** Adds the arguments that stand for one option. */
export type Reader = (args: Argument[], name: string, value: unknown, shape?: Shape) => void;

const isIndex = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;
const isList = (value: unknown): value is unknown[] => Array.isArray(value);
const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

export const isGiven = (value: unknown): boolean => value !== undefined && value !== null;

export function isTypedArray(value: unknown): value is TypedArray {
  return ArrayBuffer.isView(value) && "length" in value && typeof (value as TypedArray)[0] !== "bigint";
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (isList(value))
    return value.length <= 4 && !value.some(isList)
      ? `[${value.map(describe).join(", ")}]`
      : `an array of ${value.length}`;
  if (typeof value === "bigint") return `${value}n`;
  if (value === null || (typeof value !== "object" && typeof value !== "function")) return String(value);
  return `a value of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new Error(`${name} must be ${wanted}, not ${describe(value)}`);
}

function scalar(wanted: string, test: (value: unknown) => boolean): Reader {
  return (args, name, value) => {
    if (!test(value)) refuse(name, wanted, value);
    args.push({ name, value: String(value) });
  };
}

export const word = scalar("a string", (value) => typeof value === "string");
export const number = scalar("a number", (value) => typeof value === "number");
export const count = scalar("a whole number from 0", isIndex);
export const flag = scalar("true or false", (value) => typeof value === "boolean");
export const wordOrNumber = scalar(
  "a number or a string",
  (value) => typeof value === "string" || typeof value === "number",
);

/** The options that every job takes. */
export const LIMITS = { maxMemory: wordOrNumber };

/** A number of breaches. Infinity is any number, and so is more than any map has cells, unless walls have a hardness. */
export const budget: Reader = (args, name, value, shape) => {
  const isAny = typeof value === "number" && value >= (shape?.hasHardness ? Infinity : 2 ** 31);
  if (!isAny && typeof value === "number" && value >= 2 ** 32) refuse(name, `below ${2 ** 32}, or "any"`, value);
  wordOrNumber(args, name, isAny ? "any" : value);
};

function toTypedArray(name: string, entries: unknown[]): TypedArray {
  const numbers = new Float64Array(entries.length);
  for (let place = 0; place < entries.length; place++) {
    const entry = entries[place];
    if (typeof entry !== "number" && typeof entry !== "boolean") refuse(`${name}[${place}]`, "a number", entry);
    numbers[place] = Number(entry);
  }
  return numbers;
}

export const values: Reader = (args, name, value) => {
  if (isTypedArray(value)) args.push({ name, value });
  else if (isList(value) && !isList(value[0])) args.push({ name, value: toTypedArray(name, value) });
  else if (isObject(value) && "_bits" in value)
    throw new Error(`${name} is a Screeps CostMatrix; use Grid.screeps(terrain, { costMatrix })`);
  else refuse(name, "a flat array with a number for each cell, row after row", value);
};

/** A number for each cell: one for all, text such as a formula, or an array; or a list of such rules. */
export const surface: Reader = (args, name, value) => {
  const isRules = isList(value) && [value[0], value[value.length - 1]].some((rule) => typeof rule === "string");
  for (const rule of isRules ? value : [value])
    (typeof rule === "string" || typeof rule === "number" ? wordOrNumber : values)(args, name, rule);
};

/** Arrays by name. */
export const layers: Reader = (args, name, value) => {
  if (!isObject(value) || isList(value) || isTypedArray(value)) refuse(name, "an object of arrays by name", value);
  for (const [key, layer] of Object.entries(value)) {
    args.push({ name, value: key });
    values(args, name, layer);
  }
};

/** Times, as a list or as text. */
export const times: Reader = (args, name, value) => {
  if (typeof value === "string" || typeof value === "number") return wordOrNumber(args, name, value);
  if (!isList(value) && !isTypedArray(value)) refuse(name, 'a list of numbers, or a string "A:B:STEP"', value);
  args.push({ name, value: toTypedArray(name, Array.from(value)) });
};

function checkCell(name: string, cell: unknown): [number, number] {
  const fits = (index: unknown): boolean => isIndex(index) && index < 2 ** 32;
  if (isList(cell) && cell.length === 2 && fits(cell[0]) && fits(cell[1])) return cell as [number, number];
  return refuse(name, "a cell [row, col] of whole numbers from 0", cell);
}

/** The position and range of `{ x, y, range }` or `{ pos, range }`, if the value has either form. */
function readSpot(name: string, value: unknown): [x: number, y: number, range: number] | undefined {
  if (!isObject(value) || isList(value)) return undefined;
  const position = isObject(value.pos) ? value.pos : value;
  if (!("x" in position) && !("y" in position)) return undefined;
  const spot = { x: position.x, y: position.y, range: value.range ?? 0 };
  for (const [key, index] of Object.entries(spot))
    if (!isIndex(index) || index >= 2 ** 32) refuse(`${name}.${key}`, "a whole number from 0", index);
  return Object.values(spot) as [number, number, number];
}

/** The cell, if it is on the map and has either of its two plainest forms. */
export function plainCell(value: unknown, { rows, cols }: Shape): [number, number] | undefined {
  if (!isObject(value) || "pos" in value || value.range) return undefined;
  const cell = isList(value) ? value : [value.y, value.x];
  const fits = cell.length === 2 && isIndex(cell[0]) && isIndex(cell[1]) && cell[0] < rows && cell[1] < cols;
  return fits ? (cell as [number, number]) : undefined;
}

/** One cell of the map, which may be given as `{ x, y }`. */
export function oneCell(name: string, value: unknown, { rows, cols }: Shape): [number, number] {
  const spot = readSpot(name, value);
  if (spot && spot[2] > 0) refuse(`${name}.range`, "0 for a single cell", spot[2]);
  const [row, col] = spot ? [spot[1], spot[0]] : checkCell(name, value);
  if (row < rows && col < cols) return [row, col];
  throw new Error(
    `${name}: cell ${row},${col} is outside the map, which has rows 0 to ${rows - 1} and columns 0 to ${cols - 1}`,
  );
}

/** Lists may hold lists, but not without end. */
const DEEPEST = 8;

export const region: Reader = (args, name, whole, shape) => {
  const cells: number[] = [];
  const before = args.length;
  const add = (value: Value): void => void args.push({ name, value });
  const visit = (part: unknown, depth: number): void => {
    if (typeof part === "string" || isTypedArray(part)) return add(part);
    const spot = readSpot(name, part);
    if (spot) {
      const [x, y, range] = spot;
      // A spot that is off the map goes as text too, so that the refusal speaks of x and y.
      const isCell = range === 0 && shape && x < shape.cols && y < shape.rows;
      return isCell ? void cells.push(y, x) : add(`xy:${x},${y}${range > 0 ? `+${range}` : ""}`);
    }
    if (!isList(part) || depth > DEEPEST)
      refuse(name, "a cell [row, col], a spot { x, y, range }, a mask, a region string, or a list of these", part);
    if (typeof part[0] === "boolean") return add(toTypedArray(name, part));
    if (typeof part[0] !== "number") {
      for (const inner of part) visit(inner, depth + 1);
    } else if (part.length === 2) {
      cells.push(...checkCell(name, part));
    } else if (shape && part.length !== shape.rows * shape.cols) {
      refuse(name, `a cell [row, col], or a flat mask with ${shape.rows * shape.cols} entries`, part);
    } else {
      add(toTypedArray(name, part));
    }
  };
  visit(whole, 0);
  if (cells.length > 0 || args.length === before) add({ cells: Uint32Array.from(cells) });
};

/** A region that is most often a mask: on a map of two cells, a pair of numbers is one too. NaN in it is solid. */
export const layer: Reader = (args, name, value, shape) => {
  const isPair = isList(value) && typeof value[0] === "number" && shape && shape.rows * shape.cols === 2;
  const before = args.length;
  (isPair ? values : region)(args, name, value, shape);
  for (const { value: mask } of args.slice(before)) {
    if (isTypedArray(mask) && mask[Symbol.toStringTag].startsWith("Float") && mask.includes(NaN))
      args.push({ name: "solid", value: Uint8Array.from(mask, (entry) => Number(entry !== entry)) });
  }
};

/** Named regions, from an object or a `Map`. */
export const sites: Reader = (args, name, value, shape) => {
  const type = Object.prototype.toString.call(value);
  if (type !== "[object Map]" && type !== "[object Object]")
    refuse(name, "an object or a Map, from names to regions", value);
  const entries = type === "[object Map]" ? [...(value as Map<unknown, unknown>)] : Object.entries(value as object);
  if (entries.length === 0) throw new Error(`${name} has no site`);
  for (const [site, cells] of entries) {
    if (typeof site !== "string") refuse(`a name in ${name}`, "a string", site);
    const parts: Argument[] = [];
    region(parts, `${name}[${describe(site)}]`, cells, shape);
    args.push({ name: `:${name}`, value: site });
    for (const { value } of parts) args.push({ name, value });
  }
};

/** The arguments for an object of options. An option that is undefined or null is left out; an unknown one throws. */
export function readOptions(options: unknown, readers: Record<string, Reader>, shape?: Shape): Argument[] {
  const args: Argument[] = [];
  if (options === undefined || options === null) return args;
  if (typeof options !== "object" || isList(options) || isTypedArray(options))
    refuse("the options", "an object", options);
  for (const name of Object.keys(options)) {
    if (!Object.prototype.hasOwnProperty.call(readers, name)) {
      throw new Error(`there is no option ${describe(name)} here; the options are ${Object.keys(readers).join(", ")}`);
    }
    const value = (options as Record<string, unknown>)[name];
    if (isGiven(value)) readers[name](args, name, value, shape);
  }
  return args;
}

/** The argument for a file's content. */
export function content(text: unknown): Argument {
  if (typeof text === "string") return { name: "text", value: text };
  if (Object.prototype.toString.call(text) === "[object ArrayBuffer]")
    return content(new Uint8Array(text as ArrayBuffer));
  if (isTypedArray(text) && text[Symbol.toStringTag] === "Uint8Array") return { name: "text", value: text };
  return refuse("the text", "a string or a Uint8Array", text);
}

/** The same arguments, safe from later changes to the caller's arrays. */
export function copied(args: Argument[]): Argument[] {
  // A Node `Buffer` has a `slice` of its own, which shares memory.
  const copy = (array: TypedArray): TypedArray => Uint8Array.prototype.slice.call(array);
  return args.map((argument) =>
    isTypedArray(argument.value) ? { name: argument.name, value: copy(argument.value) } : argument,
  );
}
