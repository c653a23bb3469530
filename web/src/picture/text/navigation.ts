// The controls for exploring a large structure, and what the picture says meanwhile.
import type { Frame, Label, Miss, RowId, Subject } from "glasskey";
import { elementNoun } from "./grammar.ts";
import { figure, key, member, number, type Rich, say } from "./rich.ts";

export const units = {
  rank: "rank",
  index: "index",
  bucket: "bucket",
  node: "node",
  byte: "byte",
  position: "position",
};

const plural = (unit: string): string => (unit === "index" ? "indexes" : unit.replace(/y$/, "ie").concat("s"));

export const navigation = {
  toggle: "Pan, zoom and jump",
  structure: "Structure",
  row: (id: RowId, title: string | undefined, isRehashing: boolean): string =>
    (isRehashing && id === "table0" ? "Old table" : id === "table1" ? "New table" : title) ?? "Dict",
  overview: "Overview",
  overviewHint:
    "The whole structure. Dark marks are drawn below, and amber is this step. Click or drag to look elsewhere.",
  place: (unit: string, position: number): string => `${unit} ${position}`,
  earlier: "Pan left",
  later: "Pan right",
  levels: "Levels shown",
  fromLevel: (level: number): string => (level === 0 ? "all levels" : `level ${level} up`),
  layers: "Layer shown",
  layer: (index: number): string => `layer ${index}`,
  jumpBy: "Jump by",
  jumpTo: (noun: string | undefined): string => (noun ? `Jump to ${noun}` : "Jump to…"),
  go: "Go",
  goInstead: (unit: string, position: string): string => `Go to ${unit} ${position}`,
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  leave: (hasSteps: boolean): string => (hasSteps ? "Back to the command’s steps" : "Back to the overview"),
};

/** What can be jumped to by its name, if anything. */
export function nameNoun({ subject, after: { form } }: Frame): string | undefined {
  if (subject === "keyspace" || subject === "expiry" || subject === "eviction") return "key";
  if (subject !== "key" || !form) return undefined;
  if (form.kind === "stream") return "ID";
  return ["zset", "set", "hash", "list"].includes(form.kind) ? elementNoun(form.kind) : undefined;
}

/** What the window takes in, in positions. */
export function windowCaption(unit: string, first: number, last: number, total: number, level: number): Rich {
  if (level > 0)
    return say`Only the towers that reach level ${level} are drawn, about 1 in ${number(4 ** level)}, here from ${unit} ${first} to ${last} of ${number(total)}.`;
  if (last + 1 - first >= total) return say`This is the whole structure as it stands.`;
  return say`These are ${plural(unit)} ${first} to ${last} of ${number(total)}, as they stand.`;
}

export const closeUpCaption = (unit: string, first: number, last: number, total: number): Rich =>
  say`This is part of the map as it stands. Below it are ${plural(unit)} ${first} to ${last} of ${number(total)}.`;

export const layerCaption = (first: number, last: number, total: number, layer: number): Rich =>
  say`These are bits ${first} to ${last} of the ${number(total)} in layer ${layer}, as they stand.`;

export function locatedCaption(element: Label, unit: string, position: number, isKey: boolean): Rich {
  return say`${isKey ? key(element) : member(element)} is ${unit === units.bucket ? "in" : "at"} ${unit} ${figure(position)}.`;
}

export const markedCaption = (unit: string, position: number): Rich => say`Amber marks ${unit} ${figure(position)}.`;

const AMONG: Partial<Record<Subject, string>> = { expiry: " with a deadline", eviction: " among those that may go" };

export function missCaption(miss: Miss, frame: Frame, { unit, total }: { unit: string; total: number }): Rich {
  switch (miss.miss) {
    case "gone":
      return frame.subject === "key"
        ? say`${key(frame.key)} no longer has this structure.`
        : say`This structure no longer exists.`;
    case "badQuotes":
      return say`A name that starts with a quote must end with it.`;
    case "outOfRange":
      return say`There is no such ${unit}: they run from 0 to ${total - 1}, or back from -1.`;
    case "noSuchName": {
      const among =
        miss.searched === undefined ? (AMONG[frame.subject] ?? "") : ` among the first ${number(miss.searched)}`;
      return say`There is no ${nameNoun(frame) ?? unit} ${member(miss.name)}${among}.`;
    }
  }
}
