// The rules that the user chose. Each has a control in the page, and a field in the address, of the same name.

export const CHOICES = {
  connectivity: ["4", "8", "8-strict", "hex"],
  wrap: ["none", "x", "y", "xy"],
  rule: ["exposure", "flood", "level"],
  price: ["cell", "length"],
  nearest: ["source", "target", "any"],
} as const;

type Choice<Name extends keyof typeof CHOICES> = (typeof CHOICES)[Name][number];

export const DEFAULTS = {
  connectivity: "4" as Choice<"connectivity">,
  wrap: "none" as Choice<"wrap">,

  breaches: 0,
  span: 1,
  size: 1,
  closest: false,
  anyAngle: false,

  outside: false,
  price: "cell" as Choice<"price">,
  nearest: "source" as Choice<"nearest">,
  proof: true,
  chokepoints: false,
  tradeoff: false,
  /** These count only while the trade-off is on show. The budget is the most that a roomier ring may cost. */
  budget: 0,
  reward: 0,

  rule: "exposure" as Choice<"rule">,
  time: 0,
};

export type Settings = typeof DEFAULTS;
export type SettingName = keyof Settings;

export const SETTING_NAMES = Object.keys(DEFAULTS) as SettingName[];

/** The settings that are whole numbers, with the least of each. */
const COUNTS: Partial<Record<SettingName, number>> = { breaches: 0, span: 1, size: 1 };

/** The setting that this text stands for; undefined if it stands for none. */
export function parseSetting(name: SettingName, text: string): Partial<Settings> | undefined {
  if (!isValid(name, text)) return undefined;
  if (typeof DEFAULTS[name] === "number") return { [name]: Number(text) };
  return { [name]: name in CHOICES ? text : text === "true" };
}

function isValid(name: SettingName, text: string): boolean {
  if (name in CHOICES) return CHOICES[name as keyof typeof CHOICES].some((choice) => choice === text);
  if (typeof DEFAULTS[name] === "boolean") return text === "true" || text === "false";
  const least = COUNTS[name];
  if (least !== undefined) return /^\d{1,9}$/.test(text) && Number(text) >= least;
  return text.trim() !== "" && Number.isFinite(Number(text)) && Number(text) >= 0;
}
