// A drawing as the question of a cut.

import { Grid, type Cut, type CutOptions } from "../../src/index";
import { memo } from "../model/memo";
import { isBuried, marked, NO_BUILD, PROTECT, SOURCE, TARGET, type Drawing } from "../model/scene";
import type { Settings } from "../model/settings";

export interface Question {
  /** The drawing, with the marks that a room's own rules add. */
  drawing: Drawing;
  painted: Drawing;
  isOutside: boolean;
  /** What the user has yet to paint, if anything. */
  lack?: string;
  ask(options: CutOptions): Cut;
}

const NO_OUTSIDE = "With all edges joined, the map has no outside. Keep out the target cells, or part two edges.";

/** A room is read as one, so that its exits follow its rock, and no mark can take their place. */
function gridOf(drawing: Drawing, connectivity: Settings["connectivity"], wrap: Settings["wrap"]): Grid {
  const { rows, cols, walls, values } = drawing;
  if (drawing.origin !== "room")
    return new Grid({ rows, cols, connectivity, walls, costs: values, ...(wrap !== "none" && { wrap }) });
  const costs = values.every((cost) => cost === 1) ? undefined : values;
  return Grid.read(walls.map(Math.sign).join(""), { format: "screeps", connectivity, costs });
}

function withExits(drawing: Drawing, grid: Grid): Drawing {
  const [exits, beside] = [grid.mask("exits"), grid.mask("exits+1")];
  const added = (index: number): number => (exits[index] ? TARGET : beside[index] && NO_BUILD);
  return { ...drawing, marks: drawing.marks.map((bits, index) => bits | added(index)) };
}

function lackOf(drawing: Drawing, needsTarget: boolean): string | undefined {
  const kept = drawing.marks.map((bits) => bits & (SOURCE | PROTECT));
  const target = marked(drawing.marks, TARGET);
  if (!kept.some(Boolean)) return needsTarget && !target ? "Paint a source and a target." : "Paint a source.";
  if (isBuried(drawing, kept)) return "All of the source is on walls. Paint some on open ground.";
  if (!needsTarget) return undefined;
  if (!target) return "Paint a target.";
  return isBuried(drawing, target) ? "All of the target is on walls. Paint some on open ground." : undefined;
}

export const questionOf = memo(
  (painted: Drawing, connectivity: Settings["connectivity"], wrap: Settings["wrap"], isOutside: boolean): Question => {
    const grid = gridOf(painted, connectivity, wrap);
    const isRoom = painted.origin === "room";
    const drawing = isRoom ? withExits(painted, grid) : painted;
    const region = ({ marks }: Drawing, mark: number): Uint8Array | undefined => {
      const mask = marked(marks, mark);
      return mask && !isBuried(drawing, mask) ? mask : undefined;
    };
    const [source, target] = [region(drawing, SOURCE), isOutside ? "outside" : region(drawing, TARGET)];
    const regions = { protect: region(drawing, PROTECT), noBuild: region(painted, NO_BUILD) };
    return {
      drawing,
      painted,
      isOutside,
      lack: isOutside && wrap === "xy" ? NO_OUTSIDE : lackOf(drawing, !isOutside && !isRoom),
      ask: (options) => grid.cut(source, target, { ...regions, ...options }),
    };
  },
);
