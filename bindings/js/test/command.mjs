// Asks the package what a case of tests/cases asks the command.

import { readFileSync } from "node:fs";
import { Grid, melt } from "gridcleave";
import { path } from "./support.mjs";

const names = (text) => new Set(text.split(" "));
const SWITCHES = names("tradeoff proof chokepoints closest toSource paths anyAngle throughExits");
const REGIONS = names("source target walls solid noBuild protect sea");
const OF_GRID = names(
  "walls solid costs nodata connectivity diagonal charge format walk elevation maxSlope hardness size wrap anyAngle throughExits",
);
/** The command writes these to a file, and the package gives them as an array if asked. */
const ARRAYS = names("allocation directions corridor isolation depth");
/** The package gives these anyway, or has no use for them. */
const DROPPED = names("out inside threads");
const FOR_FILES = /--(crs|window|band|units|queries|id)\b/;
const FILE_NAME = /\.(tiff?|asc|png|gif|pgm|npy|geojson|json|csv|shp|txt|scen)\b/g;

const camelCase = (text) => text.replace(/-(.)/g, (_, next) => next.toUpperCase());
const optionName = (flag) => ({ "--from": "source", "--to": "target" })[flag] ?? camelCase(flag.slice(2));
const split = (line) => line.match(/(?:'[^']*'|"[^"]*"|\S)+/g).map((word) => word.replace(/(['"])(.*?)\1/g, "$2"));
const isNumber = (word) => /^-?[\d.]+(e[-+]?\d+)?$/.test(word);
const isSites = (text) => /^name,row,col\n(\w*[a-z]\w*,\d+,\d+\n)+$/.test(text);

export const dataPath = (data) => path(`../../../shared/data/${data}`);

/** Words of the command's message, as the package has them. */
export function worded(words) {
  if (!words.startsWith("--")) return words;
  const [flag, value] = split(words);
  return optionName(flag) + (value === undefined ? "" : `: ${isNumber(value) ? value : JSON.stringify(value)}`);
}

/** Whether the case is about files, georeferencing or the command's own text, none of which the package has. */
export function needsFiles({ args, map = "", data, file, files = {}, inputs, arrays = {}, error, stdout }) {
  const sites = Object.keys(files).filter((name) => args.includes(`--sites ${name}`) && isSites(files[name]) && !error);
  const words = split(args).filter((word) => !(word in arrays) && !sites.includes(word));
  const isOutput = (place) => /^--(out|inside|field)$/.test(words[place]) || ARRAYS.has(words[place].slice(2));
  const named = words.filter((_, place) => error || place === 0 || !isOutput(place - 1)).join(" ");
  return Boolean(
    /^(info|judge)/.test(args) ||
    inputs ||
    stdout !== undefined ||
    FOR_FILES.test(args) ||
    Object.keys(files).length > sites.length ||
    /--sites \S+\.npy/.test(args) ||
    `${named} ${error ?? ""}`.match(FILE_NAME) ||
    /\.(tif|asc|png|pgm|npy)$/.test(data ?? file ?? "") ||
    /^\W*(ncols|nrows|P[25]\s)/i.test(map),
  );
}

function valueOf(word, { arrays = {}, files = {} }) {
  if (word in arrays) return Float64Array.from(arrays[word].flat());
  if (!(word in files)) return word;
  const lines = files[word].trim().split("\n").slice(1);
  return new Map(lines.map((line) => line.split(",")).map(([name, row, col]) => [name, [Number(row), Number(col)]]));
}

function readFlags(words, given) {
  const options = {};
  while (words.length > 0) {
    const name = optionName(words.shift());
    const word = SWITCHES.has(name) || words.shift();
    if (REGIONS.has(name)) (options[name] ??= []).push(valueOf(word, given));
    else if (word === true || ARRAYS.has(name) || name === "field") options[name] = true;
    else if (!DROPPED.has(name)) options[name] = isNumber(word) ? Number(word) : valueOf(word, given);
  }
  return options;
}

function readGrid(name, options, { map, data, encoding, arrays }) {
  if (name !== "MAP") {
    const [rows, values] = [arrays[name], arrays[name].flat()];
    // Only a map that was read has values besides its costs.
    const hasHeights = ("walk" in options || "maxSlope" in options) && !("elevation" in options);
    if ("costs" in options || hasHeights) return Grid.read(rows.join("\n"), options);
    return new Grid({ rows: rows.length, cols: rows[0].length, costs: values, ...options });
  }
  if (data) return Grid.read(readFileSync(dataPath(data)), options);
  return Grid.read(encoding ? Buffer.from(`\uFEFF${map}`, "utf16le") : Buffer.from(map), options);
}

function meltOf(name, { format, nodata, ...options }, given) {
  const grid = name === "MAP" ? readGrid(name, { format, nodata }, given) : undefined;
  const story = melt(grid ?? given.arrays[name], { nodata, ...options });
  return { answer: story, warnings: [...(grid?.warnings ?? []), ...story.warnings] };
}

const JOBS = {
  route(grid, { source, target, field, ...options }) {
    if (!field || target) return grid.route(source, target, options);
    return { status: "field", reached: grid.field(source, options).filter(Number.isFinite).length, warnings: [] };
  },
  cut: (grid, { source, target, ...options }) => grid.cut(source, target, options),
  "cost-distance": (grid, { source, ...options }) => grid.costDistance(source, options),
  network: (grid, { sites, ...options }) => grid.network(sites, options),
};

/** The answer, and all warnings. */
export function ask(given) {
  const [job, name, ...words] = split(given.args.replace(/(--[\w-]+)=/g, "$1 "));
  const all = Object.entries(readFlags(words, given));
  if (job === "melt") return meltOf(name, Object.fromEntries(all), given);
  const those = (isOfGrid) => Object.fromEntries(all.filter(([option]) => OF_GRID.has(option) === isOfGrid));
  const grid = readGrid(name, those(true), given);
  const answer = JOBS[job](grid, those(false));
  return { answer, warnings: [...grid.warnings, ...answer.warnings] };
}
