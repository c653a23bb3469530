/**
 * Lets the arrow keys, Home and End move among the `selector` elements inside the listener's element,
 * so that a long list need be only one stop for Tab.
 */
export const rove =
  (selector: string) =>
  (event: KeyboardEvent): void => {
    const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
    const at = items.indexOf(event.target as HTMLElement);
    const moves: Record<string, number> = {
      ArrowUp: at - 1,
      ArrowLeft: at - 1,
      ArrowDown: at + 1,
      ArrowRight: at + 1,
      Home: 0,
      End: items.length - 1,
    };
    const next = items[moves[event.key] ?? -1];
    if (at < 0 || !next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  };
