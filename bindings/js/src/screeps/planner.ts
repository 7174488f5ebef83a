// Loads each slim module at its first job, and carries jobs to it. The other side is wasm-screeps/src.

import { isGiven } from "../arguments";
import type { Cell, CutTradeoff, RoomCut, RoomCutOptions, RoomRoute } from "../types";
import { SIDE, TILES } from "./room";

/** The modules, two bytes to a character, which the build fills in. Base64 would take as long to decode as all the rest. */
declare const CUT_WASM: string;
declare const ROUTE_WASM: string;

interface Exports {
  memory: WebAssembly.Memory;
  room(): number;
  cut(nearest: number, tradeoff: number, hasReward: number, reward: number): number;
  route(budget: number): number;
}

interface Job {
  readonly text: string;
  compiled?: WebAssembly.Module;
  /** The instance, unless a call was cut short, as by the tick's time limit, and left it in any state. */
  sound?: Exports;
}

const CUT: Job = { text: CUT_WASM };
const ROUTE: Job = { text: ROUTE_WASM };

function toBytes(text: string): ArrayBuffer {
  const length = text.length;
  const pairs = new Uint16Array(length);
  for (let place = 0; place < length; place++) pairs[place] = text.charCodeAt(place);
  return pairs.buffer;
}

type Lists = () => Float64Array;

/** Reads lists of numbers, each after its length. */
function listsAt(memory: WebAssembly.Memory, address: number): Lists {
  const numbers = new Float64Array(memory.buffer, address);
  let end = 0;
  return () => numbers.subarray(end + 1, (end += 1 + numbers[end]));
}

function toCells(places: Float64Array): Cell[] {
  const cells: Cell[] = [];
  for (let nth = 0; nth < places.length; nth++) cells.push([Math.floor(places[nth] / SIDE), places[nth] % SIDE]);
  return cells;
}

function hidden<Answer>(answer: object, fields: Record<string, unknown>): Answer {
  for (const name in fields) Object.defineProperty(answer, name, { value: fields[name] });
  return answer as Answer;
}

function toRows(next: Lists): CutTradeoff[] {
  const numbers = next();
  return Array.from({ length: numbers.length / 4 }, (_, row) => {
    const [cost, kept, reward, inside] = numbers.subarray(4 * row);
    return hidden({ cost, kept, reward, inside }, { cells: toCells(next()), ring: toCells(next()) });
  });
}

/** Paints the room and runs a job. Gives the lists of its reply, and the first layer as the job left it. */
function run(
  job: Job,
  numbers: Float64Array[],
  layers: Uint8Array[],
  call: (instance: Exports) => number,
): [Lists, Uint8Array] {
  job.compiled ??= new WebAssembly.Module(toBytes(job.text));
  const instance = job.sound ?? (new WebAssembly.Instance(job.compiled).exports as unknown as Exports);
  const { memory } = instance;
  job.sound = undefined;
  const room = instance.room();
  const first = room + 2 * TILES * Float64Array.BYTES_PER_ELEMENT;
  numbers.forEach((layer, place) => new Float64Array(memory.buffer, room).set(layer, place * TILES));
  layers.forEach((layer, place) => new Uint8Array(memory.buffer).set(layer, first + place * TILES));
  const next = listsAt(memory, call(instance));
  job.sound = instance;
  const error = next();
  if (error.length > 0) throw new Error(String.fromCharCode(...error));
  return [next, new Uint8Array(memory.buffer, first, TILES)];
}

/** Cuts a room, from its blocked, source, target, protected and no-build tiles. The fields are the full package's. */
export function cut(layers: Uint8Array[], { nearest, tradeoff, reward }: RoomCutOptions, warnings: string[]): RoomCut {
  const side = nearest ? (nearest === "source" ? 1 : 2) : 0;
  const [next, insideMask] = run(CUT, [], layers, (instance) =>
    instance.cut(side, Number(tradeoff ?? false), Number(isGiven(reward)), reward ?? 0),
  );
  const [isSealed, cost, inside, kept, earned] = next();
  const [cells, leak, rows] = [toCells(next()), toCells(next()), tradeoff && { tradeoff: toRows(next) }];
  if (Number.isNaN(cost)) return hidden({ status: "impossible", cost: null, cells, leak, ...rows }, { warnings });
  const answer = {
    status: isSealed ? "sealed" : "cut",
    cost,
    cells,
    inside,
    ...(isGiven(reward) && { kept, earned }),
    ...rows,
  };
  return hidden(answer, { warnings, insideMask: insideMask.slice() });
}

/** Crosses a room, from its hardness and costs, and its solid, source, target, wall and exit tiles. A budget of -1 is the fewest. */
export function route(numbers: Float64Array[], layers: Uint8Array[], budget: number, warnings: string[]): RoomRoute {
  const [next] = run(ROUTE, numbers, layers, (instance) => instance.route(budget));
  const [[cost, breaches], path, breached] = [next(), toCells(next()), toCells(next())];
  if (Number.isNaN(cost)) return hidden({ status: "unreachable", cost: null }, { warnings });
  return hidden({ status: "found", cost, steps: path.length - 1, path, breached, breaches }, { warnings });
}
