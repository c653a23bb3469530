// Plays a frame's writes over its first scene, as `Scene::apply` does in Rust.
import type { Cell, Frame, Placed, Row, RowId, Scene, Write } from "glasskey";

/** A cell with a name that it keeps while its index changes, so that it can glide. */
export interface KeyedCell<C extends Cell = Cell> extends Placed {
  key: string;
  cell: C;
}

export interface KeyedRow extends Row {
  cells: KeyedCell[];
}

export interface KeyedScene extends Scene {
  rows: KeyedRow[];
}

/** The scene before the command, then the scene after each step. A row that a step leaves alone is shared. */
export function scenesOf(frame: Frame): KeyedScene[] {
  let scene = keyScene(frame.before);
  const scenes = [scene];
  frame.steps.forEach((step, position) => {
    scene = step.writes.reduce((current, write, nth) => apply(current, write, `${position}.${nth}`), scene);
    scenes.push(scene);
  });
  return scenes;
}

/** A node keeps its id even when it is unlinked and linked in again elsewhere. */
export const towerKey = (id: number): string => `tower${id}`;

export const keyScene = ({ form, rows }: Scene): KeyedScene => ({ form, rows: rows.map(keyRow) });

const keyRow = (row: Row): KeyedRow => ({ ...row, cells: row.cells.map((placed) => keyCell(placed, row.id)) });

const keyCell = (placed: Placed, origin: string): KeyedCell => ({
  ...placed,
  key: placed.cell.kind === "tower" ? towerKey(placed.cell.id) : `${origin}:${placed.index}`,
});

function apply(scene: KeyedScene, write: Write, origin: string): KeyedScene {
  const without = (id: RowId): KeyedRow[] => scene.rows.filter((row) => row.id !== id);
  const change = (id: RowId, changed: (row: KeyedRow) => Partial<KeyedRow>): KeyedScene => ({
    ...scene,
    rows: scene.rows.map((row) => (row.id === id ? { ...row, ...changed(row) } : row)),
  });
  switch (write.kind) {
    case "form":
      return { ...scene, form: write.form };
    case "show": {
      const rows = [...without(write.row.id), keyRow(write.row)];
      return { ...scene, rows: rows.sort((a, b) => (a.id < b.id ? -1 : 1)) };
    }
    case "hide":
      return { ...scene, rows: without(write.row) };
    case "header":
      return change(write.row, () => ({ header: write.header }));
    case "set":
      return change(write.row, ({ cells }) => ({
        cells: cells.map((placed) => (placed.index === write.index ? { ...placed, cell: write.cell } : placed)),
      }));
    case "splice":
      return change(write.row, (row) => splice(row, write, origin));
  }
}

function splice(row: KeyedRow, write: Extract<Write, { kind: "splice" }>, origin: string): Partial<KeyedRow> {
  const { index, removed, added, shift } = write;
  const earlier = row.cells.filter((placed) => placed.index < index);
  const later = row.cells
    .filter((placed) => placed.index >= index + removed)
    .map((placed) => ({ ...placed, index: placed.index - removed + added, offset: placed.offset + shift }));
  const fresh = write.cells.map((placed) => keyCell(placed, origin));
  return { len: row.len - removed + added, cells: [...earlier, ...fresh, ...later] };
}

/** The step at which the frame's first conversion begins, if one was recorded. */
export function conversionStep(frame: Frame): number | undefined {
  const index = frame.steps.findIndex((step) => step.event.kind === "limitPassed");
  return index < 0 ? undefined : index + 1;
}
