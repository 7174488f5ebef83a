// Loads the WebAssembly module and carries calls to it. The other side is wasm/src/abi.rs.
//
// Nothing here may use more than the language itself and WebAssembly: a bot's sandbox has nothing else.

import type { Cell, TypedArray } from "./types";

/** Rows and columns in turn. */
export interface CellList {
  readonly cells: Uint32Array;
}

export type Value = string | TypedArray | CellList;

/** A named argument. The parts of a region repeat their name. */
export interface Argument {
  readonly name: string;
  readonly value: Value;
}

/** What a call gives, besides its arrays. */
export interface Reply {
  answer: Record<string, unknown>;
  warnings: string[];
  /** A word for each array: a letter for its type, and then its name. */
  arrays?: string;
}

interface Exports {
  memory: WebAssembly.Memory;
  argument(kind: Kind, length: number): number;
  run(call: number, slot: number): number;
  plain_route(slot: number, fromRow: number, fromCol: number, toRow: number, toCol: number): number;
  release(slot: number): void;
  output(place: number): number;
  output_length(place: number): number;
}

/** The kinds of argument. */
enum Kind {
  Name,
  Text,
  Cells,
  Bytes,
  Singles,
  Doubles,
}

interface ArrayType<Made> {
  new (buffer: ArrayBuffer, offset: number, length: number): Made;
}

/** Arguments to one call of `String.fromCharCode`; far more would overflow the stack. */
const CHUNK = 8192;

let compiled: WebAssembly.Module | undefined;
let finder: Finder = {};
let instance: Exports;
let letters: Uint16Array;
let doubles: Float64Array;
/** Whether a call is under way, or was cut short by a trap or by a sandbox's time limit. */
let unfinished = false;

/** How an entry point finds `gridcleave.wasm` by itself. */
interface Finder {
  bytes?: () => ArrayBufferView | undefined;
  url?: () => URL;
}

export function findWasmBy(found: Finder): void {
  finder = found;
}

function instantiate(module: WebAssembly.Module): void {
  const exports = new WebAssembly.Instance(module).exports as unknown as Exports;
  if (typeof exports.release !== "function") throw new Error("this WebAssembly module is not gridcleave.wasm");
  instance = exports;
  letters = new Uint16Array(instance.memory.buffer);
  doubles = new Float64Array(instance.memory.buffer);
  compiled = module;
  unfinished = false;
}

/**
 * Loads the module from the bytes of `gridcleave.wasm`, or from a `WebAssembly.Module` compiled from them.
 * Node needs no such call.
 *
 * @example initSync(require("gridcleave_wasm")); // in Screeps
 */
export function initSync(wasm: ArrayBuffer | ArrayBufferView | object): void {
  const type = Object.prototype.toString.call(wasm);
  if (type === "[object WebAssembly.Module]") return instantiate(wasm);
  if (type !== "[object ArrayBuffer]" && !ArrayBuffer.isView(wasm)) {
    throw new Error("initSync takes the bytes of gridcleave.wasm, or a WebAssembly.Module");
  }
  instantiate(new WebAssembly.Module(wasm as BufferSource));
}

/**
 * Fetches and loads `gridcleave.wasm`, by default from beside the script. A browser needs this or {@link initSync}
 * once, before any other call.
 *
 * @example await init();
 */
export async function init(url?: string | { href: string }): Promise<void> {
  const address = typeof url === "object" ? url.href : (url ?? finder.url?.().href);
  if (url === undefined && (compiled || address === undefined)) return void prepare();
  const response = await fetch(address as string);
  if (!response.ok) throw new Error(`${address}: the server answered ${response.status}`);
  instantiate(await WebAssembly.compile(await response.arrayBuffer()));
}

/** Gives a sound instance. One whose last call did not finish may be in any state, and is replaced. */
export function prepare(): object {
  if (!compiled) {
    const bytes = finder.bytes?.();
    if (!bytes)
      throw new Error("gridcleave is not loaded yet; call initSync(bytes of gridcleave.wasm), or await init()");
    initSync(bytes);
  } else if (unfinished) {
    instantiate(compiled);
  }
  return instance;
}

/** Makes room for an argument in the module's memory, and gives its address. */
function reserve(kind: Kind, length: number): number {
  const address = instance.argument(kind, length) >>> 0;
  if (address === 0) throw new WebAssembly.RuntimeError("no room for an argument");
  // Memory that grows empties every view of it.
  if (letters.length === 0) letters = new Uint16Array(instance.memory.buffer);
  return address;
}

function sendText(kind: Kind, text: string): void {
  const first = reserve(kind, text.length) / 2;
  const into = letters;
  for (let place = 0; place < text.length; place++) into[first + place] = text.charCodeAt(place);
}

function sendArray(kind: Kind, type: ArrayType<TypedArray>, numbers: TypedArray): void {
  const address = reserve(kind, numbers.length);
  new type(letters.buffer as ArrayBuffer, address, numbers.length).set(numbers);
}

function send({ name, value }: Argument): void {
  sendText(Kind.Name, name);
  if (typeof value === "string") return sendText(Kind.Text, value);
  if ("cells" in value) return sendArray(Kind.Cells, Uint32Array, value.cells);
  // The tag, unlike `instanceof`, holds for an array from another realm.
  const type = value[Symbol.toStringTag];
  if (type === "Uint8Array" || type === "Uint8ClampedArray") sendArray(Kind.Bytes, Uint8Array, value);
  else if (type === "Float32Array") sendArray(Kind.Singles, Float32Array, value);
  else sendArray(Kind.Doubles, Float64Array, value);
}

function view<Made>(place: number, type: ArrayType<Made>): Made {
  return new type(instance.memory.buffer, instance.output(place) >>> 0, instance.output_length(place) >>> 0);
}

function textAt(place: number): string {
  const codes = view(place, Uint16Array);
  let text = "";
  for (let first = 0; first < codes.length; first += CHUNK) {
    text += String.fromCharCode.apply(null, codes.subarray(first, first + CHUNK) as unknown as number[]);
  }
  return text;
}

/** A copy of an array that the last call gave. They count from 0, after the JSON and the warnings. */
export function output<Made extends TypedArray>(place: number, type: ArrayType<Made>): Made {
  return view(2 + place, type).slice() as Made;
}

/** The same for a text. */
export function textOutput(place: number): string {
  return textAt(2 + place);
}

/** Frees the map in a slot. */
export function release(slot: number): void {
  unfinished = true;
  instance.release(slot);
  unfinished = false;
}

function explained(error: unknown): unknown {
  if (!(error instanceof WebAssembly.RuntimeError)) return error;
  return new Error(`the job stopped (${error.message}), most likely for lack of memory; use a smaller map`);
}

/** The fields of a route between two cells of the map in a slot, with no option; undefined unless one is found. */
export function plainRoute(slot: number, from: Cell, to: Cell, rules: object): Reply["answer"] | undefined {
  unfinished = true;
  let next;
  try {
    next = instance.plain_route(slot, from[0], from[1], to[0], to[1]) >>> 3;
  } catch (error) {
    throw explained(error);
  }
  unfinished = false;
  if (next === 0) return undefined;
  if (doubles.length === 0) doubles = new Float64Array(instance.memory.buffer);
  const numbers = doubles;
  const cost = numbers[next++];
  const length = numbers[next++];
  const path: Cell[] = new Array(numbers[next++] | 0);
  for (let place = 0; place < path.length; place++) path[place] = [numbers[next++] | 0, numbers[next++] | 0];
  return { status: "found", cost, steps: path.length - 1, length, path, breached: [], rules: { ...rules } };
}

/** Runs a call on the map in a slot, of an instance that has been prepared. Bad input throws. */
export function invoke(call: number, slot: number, args: readonly Argument[]): Reply {
  unfinished = true;
  let answered;
  try {
    for (const argument of args) send(argument);
    answered = instance.run(call, slot);
  } catch (error) {
    throw explained(error);
  }
  unfinished = false;
  if (!answered) throw new Error(textAt(0));
  const warnings = instance.output_length(1) > 0 ? textAt(1).split("\0") : [];
  return { answer: JSON.parse(textAt(0)), arrays: warnings.pop(), warnings };
}
