// The map's colours, as red, green and blue.

export type Colour = readonly [number, number, number];

export const PALETTE = {
  open: [251, 249, 243],
  free: [255, 255, 255],
  dear: [158, 150, 84],
  wall: [54, 63, 76],
  solid: [16, 19, 24],
  noBuild: [228, 220, 235],
  source: [22, 135, 101],
  target: [124, 77, 196],
  inside: [132, 208, 176],
  answer: [228, 80, 36],
  proof: [36, 108, 196],
  sea: [24, 62, 96],
  shallows: [52, 106, 143],
  land: [126, 196, 160],
} satisfies Record<string, Colour>;

export const PIECES: Colour[] = [
  PALETTE.land,
  [240, 196, 106],
  [196, 164, 232],
  [240, 156, 150],
  [140, 200, 236],
  [196, 212, 110],
];

export function mix(from: Colour, to: Colour, share: number): Colour {
  const between = (channel: number): number => from[channel] + (to[channel] - from[channel]) * share;
  return [between(0), between(1), between(2)];
}

export function css(colour: Colour, opacity = 1): string {
  return `rgb(${colour.join(" ")} / ${opacity})`;
}
