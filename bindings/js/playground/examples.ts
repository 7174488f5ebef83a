// The scene on which each job opens.

import { blankScene, NO_BUILD, SOURCE, TARGET, WALL, type Job, type Scene } from "./scene";

const MARKS: Record<string, number> = { "#": WALL, S: SOURCE, T: TARGET, o: NO_BUILD };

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

function drawn(job: Job, picture: string): Scene {
  const lines = picture.trim().split("\n");
  const scene = blankScene(job, lines.length, lines[0].length);
  [...lines.join("")].forEach((symbol, index) => {
    scene.marks[index] = MARKS[symbol] ?? 0;
    scene.values[index] = Number(symbol) || 1;
  });
  return scene;
}

function island(): Scene {
  const scene = blankScene("melt", 19, 29);
  const hills = [
    { row: 6, col: 6, height: 24, radius: 2.9 },
    { row: 13, col: 11.5, height: 20, radius: 2.7 },
    { row: 5, col: 16.5, height: 18, radius: 2.6 },
    { row: 12, col: 23, height: 26, radius: 2.9 },
  ];
  scene.values.forEach((_, index) => {
    const [row, col] = [Math.floor(index / scene.cols), index % scene.cols];
    const rises = hills.map(
      (hill) => hill.height / Math.exp((Math.hypot(row - hill.row, col - hill.col) / hill.radius) ** 2),
    );
    const shore = row % (scene.rows - 1) === 0 || col % (scene.cols - 1) === 0;
    scene.values[index] = shore ? 0 : Math.floor(rises.reduce((sum, rise) => sum + rise, 0));
  });
  return { ...scene, time: 4 };
}

export function example(job: Job): Scene {
  if (job === "route") return { ...drawn(job, MAZE), breaches: 2 };
  return job === "cut" ? drawn(job, CAVE) : island();
}
