// The fields that have deadlines, soonest first, whichever encoding holds them.
import type { Label, RowId } from "glasskey";
import type { KeyedScene } from "../../scenes.ts";
import { rowOf } from "../../views/moment.ts";

export interface Due {
  index: number;
  field: Label;
  deadline: number;
}

/** The fields with deadlines in one row, where each takes `stride` cells. A window on a listpack may hide their `len`. */
interface Order {
  row: RowId;
  stride: number;
  fields: Due[];
  len: number | undefined;
}

export function orderOf(scene: KeyedScene): Order | undefined {
  const [table, listpack] = [rowOf(scene, "deadlineOrder"), rowOf(scene, "listpack")];
  if (table) {
    return {
      row: table.id,
      stride: 1,
      fields: table.cells.map(({ index, cell }) => ({ index, ...cell })),
      len: table.len,
    };
  }
  if (listpack?.header.shape !== "fieldValueDeadline") return undefined;
  const { stride, records } = listpack.header;
  const entries = new Map(listpack.cells.map(({ index, cell }) => [index, cell.value]));
  const all = [...entries].flatMap(([index, field]): Due[] => {
    const deadline = index % stride === 0 && entries.get(index + 2);
    return deadline ? [{ index: index / stride, field, deadline: Number(deadline.text) }] : [];
  });
  const fields = all.filter(({ deadline }) => deadline > 0);
  const end = (fields.at(-1)?.index ?? 0) + 1;
  const isEndShown = end === records || all.some(({ index }) => index === end);
  return { row: listpack.id, stride, fields, len: isEndShown ? end : undefined };
}
