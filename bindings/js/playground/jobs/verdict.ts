// What the judge would say of a drawing that began as one of its inputs, as the drawing is now.

import { melt } from "../../src/index";
import { memo } from "../model/memo";
import { isProblem, PROBLEMS, type Drawing, type Job, type Problem, type Scene } from "../model/scene";
import { DEFAULTS, type SettingName, type Settings } from "../model/settings";
import { counted, messageOf } from "../model/words";
import { answerOf, misfit, writePuzzle } from "../text/puzzle";
import type { View } from "./view";

/** The settings by which a job's figure may differ from the judge's. The problems have the default of each. */
const RULES: Record<Job, SettingName[]> = {
  route: ["connectivity", "wrap", "anyAngle", "span", "size"],
  cut: ["connectivity", "wrap", "outside", "price", "reward", "budget"],
  melt: ["connectivity", "wrap", "rule"],
};

function whyZero({ rows, cols, values }: Drawing): string {
  const { status, timeline } = melt(values, { rows, cols });
  const [{ pieces }] = timeline;
  if (pieces === 0) return "There is no ice.";
  if (pieces > 1) return `The ice starts in ${counted(pieces, "piece")}, so it is apart in year 0.`;
  return status === "holds" ? "The ice never melts." : "The ice vanishes without a split.";
}

/** Why the judge's number is not the one on the card. */
function explanation(problem: Problem, drawing: Drawing, answer: number): string[] {
  if (problem === "2573") return answer === 0 ? [whyZero(drawing)] : [];
  if (answer < 0) return [problem === "1420" ? "No blocks can part the two." : "No route arrives."];
  return problem === "2206" || problem === "14442" ? ["It counts the route's cells, one more than its steps."] : [];
}

const verdictOn = memo((problem: Problem, drawing: Drawing, breaches: number): { words: string; answer?: number } => {
  const lack = misfit(problem, drawing);
  if (lack) return { words: `This is no longer an input of problem ${problem}, which ${lack}.` };
  try {
    const answer = answerOf(problem, writePuzzle(problem, drawing, breaches));
    const sentences = [`Problem ${problem}: the answer is ${answer}.`, ...explanation(problem, drawing, answer)];
    return { words: sentences.join(" "), answer };
  } catch (error) {
    return { words: `Problem ${problem} has no answer: ${messageOf(error)}` };
  }
});

function hasOtherRules(problem: Problem, settings: Settings): boolean {
  if ((problem === "14923" || problem === "2206") && settings.breaches !== 1) return true;
  return RULES[PROBLEMS[problem]].some((name) => settings[name] !== DEFAULTS[name]);
}

/** Under the problem's own rules, the headline has the judge's number. In problem 14442, K is the slider's budget. */
export function withVerdict({ drawing, settings }: Scene, view: View): View {
  const { origin } = drawing;
  if (!isProblem(origin)) return view;
  const { words, answer } = verdictOn(origin, drawing, origin === "14442" ? settings.breaches : 1);
  const isOther = answer !== undefined && hasOtherRules(origin, settings);
  const remarks = [isOther ? `${words} The map shows other rules than the problem's.` : words, ...(view.remarks ?? [])];
  if (answer === undefined || isOther || view.headline === `Cost ${answer}`) return { ...view, remarks };
  return { ...view, remarks, headline: `Answer ${answer}`, detail: `${view.headline}. ${view.detail}` };
}
