// Loads the slim module at the first cut, and carries cuts to it. The other side is wasm-screeps/src/lib.rs.

import { isGiven } from "../arguments";
import type { Cell, CutTradeoff, RoomCut, RoomCutOptions } from "../types";
import { SIDE, TILES } from "./room";

/** The module, two bytes to a character, which the build fills in. Base64 would take as long to decode as all the rest. */
declare const WASM: string;

interface Exports {
  memory: WebAssembly.Memory;
  layers(): number;
  cut(nearest: number, tradeoff: number, hasReward: number, reward: number): number;
}

let compiled: WebAssembly.Module | undefined;
/** The instance, unless a call was cut short, as by the tick's time limit, and left it in any state. */
let sound: Exports | undefined;

function toBytes(text: string): ArrayBuffer {
  const length = text.length;
  const pairs = new Uint16Array(length);
  for (let place = 0; place < length; place++) pairs[place] = text.charCodeAt(place);
  return pairs.buffer;
}

/** Reads lists of numbers, each after its length. */
function listsAt(memory: WebAssembly.Memory, address: number): () => Float64Array {
  const numbers = new Float64Array(memory.buffer, address);
  let end = 0;
  return () => numbers.subarray(end + 1, (end += 1 + numbers[end]));
}

function toCells(places: Float64Array): Cell[] {
  return Array.from(places, (place) => [Math.floor(place / SIDE), place % SIDE]);
}

function toRows(numbers: Float64Array): CutTradeoff[] {
  return Array.from({ length: numbers.length / 3 }, (_, row) => {
    const [cost, kept, reward] = numbers.subarray(3 * row);
    return { cost, kept, reward };
  });
}

/** The answer, with the fields of the full package's. */
function toAnswer(next: () => Float64Array, { tradeoff, reward }: RoomCutOptions): object {
  const error = next();
  if (error.length > 0) throw new Error(String.fromCharCode(...error));
  const [isSealed, cost, inside, kept, earned] = next();
  const [cells, leak, rows] = [toCells(next()), toCells(next()), tradeoff && { tradeoff: toRows(next()) }];
  if (Number.isNaN(cost)) return { status: "impossible", cost: null, cells, leak, ...rows };
  return {
    status: isSealed ? "sealed" : "cut",
    cost,
    cells,
    inside,
    ...(isGiven(reward) && { kept, earned }),
    ...rows,
  };
}

/** Cuts a room, from its blocked, source, target, protected and no-build tiles. */
export function solve(layers: Uint8Array[], options: RoomCutOptions, warnings: string[]): RoomCut {
  compiled ??= new WebAssembly.Module(toBytes(WASM));
  const instance = sound ?? (new WebAssembly.Instance(compiled).exports as unknown as Exports);
  const { memory } = instance;
  const { nearest, tradeoff, reward } = options;
  sound = undefined;
  const first = instance.layers();
  layers.forEach((layer, place) => new Uint8Array(memory.buffer).set(layer, first + place * TILES));
  const side = nearest ? (nearest === "source" ? 1 : 2) : 0;
  const reply = instance.cut(side, Number(tradeoff ?? false), Number(isGiven(reward)), reward ?? 0);
  sound = instance;

  const answer = toAnswer(listsAt(memory, reply), options);
  const insideMask = "inside" in answer ? new Uint8Array(memory.buffer, first, TILES).slice() : undefined;
  return Object.defineProperties(answer, {
    warnings: { value: warnings },
    insideMask: { value: insideMask },
  }) as RoomCut;
}
