// The map's colours.

/** Red, green and blue as `0xRRGGBB`, so that colouring a million cells makes no objects. */
export type Colour = number;

export const PALETTE = {
  open: 0xfbf9f3,
  free: 0xffffff,
  dear: 0x9e9654,
  wall: 0x363f4c,
  hard: 0x4d2f2a,
  solid: 0x101318,
  noBuild: 0xe4dceb,
  source: 0x168765,
  target: 0x7c4dc4,
  protect: 0x0e96aa,
  inside: 0x84d0b0,
  answer: 0xe45024,
  chokepoint: 0xd69400,
  proof: 0x246cc4,
  seam: 0x19a7e0,
  sea: 0x183e60,
  shallows: 0x346a8f,
  land: 0x7ec4a0,
} satisfies Record<string, Colour>;

export const PIECES: Colour[] = [PALETTE.land, 0xf0c46a, 0xc4a4e8, 0xf09c96, 0x8cc8ec, 0xc4d46e];

export const red = (colour: Colour): number => colour >> 16;
export const green = (colour: Colour): number => (colour >> 8) & 255;
export const blue = (colour: Colour): number => colour & 255;

const between = (from: number, to: number, share: number): number => from + (to - from) * share;

/** `share` is from 0 to 1. */
export function mix(from: Colour, to: Colour, share: number): Colour {
  return (
    (between(red(from), red(to), share) << 16) |
    (between(green(from), green(to), share) << 8) |
    between(blue(from), blue(to), share)
  );
}

export function css(colour: Colour, opacity = 1): string {
  return `rgb(${red(colour)} ${green(colour)} ${blue(colour)} / ${opacity})`;
}
