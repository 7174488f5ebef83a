// The scene on which each job opens.

import { blankDrawing, cellOf, NO_BUILD, sceneOf, SOURCE, TARGET, type Drawing, type Job, type Scene } from "./scene";

const MARKS: Record<string, number> = { S: SOURCE, T: TARGET, o: NO_BUILD };

const MAZE = `
......#.......#......#.......
......#.......#......#.......
..S...#.......#......#.......
......#..###..#......#..###..
......#....#..#..#...#....#..
......#....#.....#...#....#..
..#####....#.....#...#....#..
......#....#######...#..44#..
......#....#.....#...#.444#..
......#....#.....#....4444#..
####..#....#..44.#....444.#..
......#....#.4444######...#..
......#....#44444....#....#..
..#####....#4444.....#..###..
..44..#....#.44..##..#..#....
.4444......#.....##..#..#....
.44444.....#.....##..#..#.T..
..444......#.....##.....#....
...........#.....##.....#....`;

const CAVE = `
########TTTTTTT##############
######.ooooooooo..###########
####...............####....##
###....####..####...##......#
###..#######.######........oT
####.#######..########.....oT
##########.......######....oT
To..#####..........#####...oT
To...###....SSSS......#....oT
To..........SSSS...........##
To..........SSSS....###...###
To...###....SSSS...#####.####
To..######.........######.###
##...#######333########....##
##....######333..#####.....##
###.......##333...###......##
#####.....................###
#######...####.ooooooooo.####
################TTTTTTT######`;

function drawn(job: Job, picture: string): Drawing {
  const lines = picture.trim().split("\n");
  const symbols = [...lines.join("")];
  return {
    ...blankDrawing(job, { rows: lines.length, cols: lines[0].length }),
    walls: Uint8Array.from(symbols, (symbol) => Number(symbol === "#")),
    values: Float64Array.from(symbols, (symbol) => Number(symbol) || 1),
    marks: Uint8Array.from(symbols, (symbol) => MARKS[symbol] ?? 0),
  };
}

function island(): Drawing {
  const blank = blankDrawing("melt", { rows: 19, cols: 29 });
  const hills = [
    { row: 6, col: 6, height: 24, radius: 2.9 },
    { row: 13, col: 11.5, height: 20, radius: 2.7 },
    { row: 5, col: 16.5, height: 18, radius: 2.6 },
    { row: 12, col: 23, height: 26, radius: 2.9 },
  ];
  const values = blank.values.map((_, index) => {
    const [row, col] = cellOf(blank, index);
    const rises = hills.map(
      (hill) => hill.height / Math.exp((Math.hypot(row - hill.row, col - hill.col) / hill.radius) ** 2),
    );
    const shore = row % (blank.rows - 1) === 0 || col % (blank.cols - 1) === 0;
    return shore ? 0 : Math.floor(rises.reduce((sum, rise) => sum + rise, 0));
  });
  return { ...blank, values };
}

export const EXAMPLES: Record<Job, Scene> = {
  route: sceneOf("route", drawn("route", MAZE), { breaches: 2 }),
  cut: sceneOf("cut", drawn("cut", CAVE)),
  melt: sceneOf("melt", island()),
};
