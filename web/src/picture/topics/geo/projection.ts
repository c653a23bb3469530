// From degrees to pixels. The plot may be centred on any longitude, so that the antimeridian parts nothing.
import { clamp } from "../../drawing/shapes.ts";

export type Position = [longitude: number, latitude: number];

/** `east` may lie past 180. */
export interface Extent {
  west: number;
  east: number;
  south: number;
  north: number;
}

export interface Projection extends Extent {
  width: number;
  height: number;
  x(longitude: number): number;
  y(latitude: number): number;
}

const PADDING = 1.16;
/** The degrees around a lone place, and around places too close to tell apart. */
const LONE_SPAN = 2;
const LEAST_SPAN = 0.000_02;

/** The same meridian, within half a turn of another. */
export const near = (longitude: number, other: number): number =>
  longitude - 360 * Math.round((longitude - other) / 360);

/** The narrowest extent with all the positions: it leaves out the widest gap between their longitudes. */
export function extentOf(positions: Position[]): Extent {
  const longitudes = positions.map(([longitude]) => longitude).sort((a, b) => a - b);
  const latitudes = positions.map(([, latitude]) => latitude);
  if (positions.length === 0) return { west: -180, east: 180, south: -85, north: 85 };
  let [west, east] = [longitudes[0] ?? 0, longitudes.at(-1) ?? 0];
  longitudes.forEach((longitude, nth) => {
    const before = (longitudes[nth - 1] ?? Infinity) + 360;
    if (before - longitude < Math.min(east - west, 180)) [west, east] = [longitude, before];
  });
  return { west, east, south: Math.min(...latitudes), north: Math.max(...latitudes) };
}

/** Fits an extent into at most `width` by `height`. Near its middle, a mile is as long across as it is up. */
export function project({ west, east, south, north }: Extent, width: number, height: number): Projection {
  const least = east - west + north - south < LEAST_SPAN / 4 ? LONE_SPAN : LEAST_SPAN;
  const [across, up] = [Math.min(360, (east - west) * PADDING), Math.max(least, (north - south) * PADDING)];
  const squeeze = across > 200 ? 1 : Math.max(0.08, Math.cos((((north + south) / 2) * Math.PI) / 180));
  const perLatitude = Math.min(height / Math.min(up, 180), width / (across * squeeze));
  const perLongitude = perLatitude * squeeze;
  const [longitudes, latitudes] = [Math.min(360, width / perLongitude), Math.min(180, height / perLatitude)];
  const left = longitudes >= 359.9 && west >= -180 && east <= 180 ? -180 : (west + east - longitudes) / 2;
  const top = clamp((north + south + latitudes) / 2, latitudes - 90, 90);
  return spanning([left, top], [longitudes, latitudes], [perLongitude, perLatitude]);
}

/** So many degrees of latitude around a position, true to scale there. */
export function projectAround(
  [longitude, latitude]: Position,
  latitudes: number,
  width: number,
  height: number,
): Projection {
  const longitudes = Math.min(360, (latitudes * width) / height / Math.cos((latitude * Math.PI) / 180));
  const corner: Position = [longitude - longitudes / 2, latitude + latitudes / 2];
  return spanning(corner, [longitudes, latitudes], [width / longitudes, height / latitudes]);
}

function spanning(
  [left, top]: Position,
  [longitudes, latitudes]: Position,
  [perLongitude, perLatitude]: Position,
): Projection {
  return {
    west: left,
    east: left + longitudes,
    south: top - latitudes,
    north: top,
    width: longitudes * perLongitude,
    height: latitudes * perLatitude,
    x: (longitude) => (longitude - left) * perLongitude,
    y: (latitude) => (top - latitude) * perLatitude,
  };
}

/** Where a position is drawn, if it is in the plot. */
export function pixelOf(view: Projection, [longitude, latitude]: Position): { x: number; y: number } | undefined {
  const [x, y] = [view.x(near(longitude, (view.west + view.east) / 2)), view.y(latitude)];
  return x >= -0.5 && x <= view.width + 0.5 && y >= 0 && y <= view.height ? { x: tenth(x), y: tenth(y) } : undefined;
}

export const tenth = (value: number): number => Math.round(value * 10) / 10;

/** The parts of a line or a polygon that are in the plot, on this turn of the globe or the next. */
export function clipped(view: Projection, points: Position[]): [x: number, y: number][][] {
  return [-360, 0, 360].flatMap((turn) => {
    const pixels = points.map(([longitude, latitude]): [number, number] => [
      tenth(clamp(view.x(longitude + turn), 0, view.width)),
      tenth(clamp(view.y(latitude), 0, view.height)),
    ]);
    const isOutside = (axis: 0 | 1, most: number): boolean =>
      pixels.every((pixel) => pixel[axis] <= 0) || pixels.every((pixel) => pixel[axis] >= tenth(most));
    return isOutside(0, view.width) || isOutside(1, view.height) ? [] : [pixels];
  });
}

/** Round values from one degree to another, at most `most` of them. */
export function ticks(from: number, to: number, most: number): number[] {
  const least = (to - from) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const steps = least > 10 ? [15, 30, 45, 60, 90, 180] : [1, 2, 5, 10].map((factor) => factor * power);
  const step = steps.find((one) => one >= least) ?? 180;
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, nth) => (first + nth) * step);
}
