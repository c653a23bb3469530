// Finding the member under the pointer, and moving between members with the keyboard.

/** The nearest value of a `data-` attribute at or above an event's target. */
export const dataAt = (target: EventTarget | null, name: "label" | "opens" | "gap" | "panel"): string | undefined =>
  (target instanceof Element ? target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) : undefined) ?? undefined;

/** Moves the focus to the next or previous member of a drawing, in reading order. */
export function focusNeighbour(target: Element, by: 1 | -1): boolean {
  const members = [...(target.closest(".scroller")?.querySelectorAll<SVGElement>("[data-label]") ?? [])];
  members.sort((a, b) => Number(a.dataset.order) - Number(b.dataset.order));
  const next = members[members.indexOf(target as SVGElement) + by];
  next?.focus();
  return next !== undefined;
}
