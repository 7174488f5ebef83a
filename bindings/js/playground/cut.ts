// The cut of a scene, and its proof.

import { Grid } from "../src/index";
import { mix, PALETTE } from "./palette";
import { marked, NO_BUILD, SOURCE, TARGET, WALL, type Scene } from "./scene";
import { counted, plainView, shown, type View } from "./view";

/** The proof path that the user picked from the list, counted from 0, and the proof that it is part of. */
let picked = { proof: "", place: -1 };

export function cutView(scene: Scene): View {
  const [source, target] = [marked(scene, SOURCE), scene.outside ? "outside" : marked(scene, TARGET)];
  if (!source || !target) return plainView(scene, "Nothing to part", "Paint a source and a target.");
  const { rows, cols, connectivity } = scene;
  const grid = new Grid({ rows, cols, connectivity, walls: marked(scene, WALL), costs: scene.values });
  const cut = grid.cut(source, target, { noBuild: marked(scene, NO_BUILD), proof: scene.proof });
  if (cut.status === "impossible") {
    return {
      ...plainView(scene, "Impossible", "No cell of the red path can be blocked."),
      lines: [{ path: cut.leak, colour: PALETTE.answer, width: 0.24, opacity: 1 }],
    };
  }
  const inside = `${counted(cut.inside, "cell")} inside`;
  const plain =
    cut.status === "sealed"
      ? plainView(scene, "Already sealed", `No way leads across, with ${inside}.`)
      : plainView(
          scene,
          `Cost ${shown(cut.cost)}`,
          `Block ${counted(cut.cells.length, "cell")}, which leaves ${inside}.`,
        );
  const paths = cut.proof ?? [];
  const proof = JSON.stringify(paths);
  const place = picked.proof === proof ? picked.place : -1;
  return {
    ...plain,
    colour: (index) =>
      cut.insideMask[index] && !(scene.marks[index] & SOURCE)
        ? mix(plain.colour(index), PALETTE.inside, 0.35)
        : plain.colour(index),
    blocks: cut.cells,
    lines: paths.map(({ path }, at) => ({
      path,
      colour: PALETTE.proof,
      width: at === place ? 0.24 : 0.1,
      opacity: place < 0 ? 0.75 : at === place ? 1 : 0.25,
    })),
    rowsTitle: paths.length > 0 ? `Any cut must stop all of these, so none costs less than ${shown(cut.cost)}` : "",
    rows: paths.map(({ amount, path }, at) => ({
      name: `Path ${at + 1}, to ${path[path.length - 1]}`,
      value: `carries ${shown(amount)}`,
      size: amount,
      current: at === place,
      choose: () => void (picked = { proof, place: at === place ? -1 : at }),
    })),
  };
}
