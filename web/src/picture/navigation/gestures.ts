// Dragging a drawing, and the wheel over it. Both scroll it, and at its end they move the window along the structure.
import { dataAt } from "../pointing.ts";

/** A shorter drag is a click. */
const SLACK_PX = 5;
const PX_PER_ELEMENT = 70;
const PX_PER_ZOOM = 60;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-0.1, 0],
  ArrowRight: [0.1, 0],
  ArrowUp: [0, -0.1],
  ArrowDown: [0, 0.1],
};

export interface Gestured {
  /** Moves the window of a panel. A drawing that scrolls may have been pushed to its end by accident. */
  nudge(panel: string, elements: number, isDeliberate: boolean): void;
  steer(panel: string | undefined, across: number, down: number): boolean;
  zoom(by: 1 | -1): void;
}

const scrollerAt = ({ target }: Event): HTMLElement | null =>
  target instanceof Element ? target.closest(".scroller") : null;

const isHeldStill = (scroller: HTMLElement): boolean => getComputedStyle(scroller).touchAction === "none";

export class Gestures {
  private held: { scroller: HTMLElement; x: number; y: number } | undefined;
  /** Distances that do not yet amount to an element, or to a step of zoom. */
  private pushed = 0;
  private pinched = 0;

  constructor(private readonly host: Gestured) {}

  /** A finger scrolls natively, except where the styles forbid it. */
  readonly onPointerDown = (event: PointerEvent): void => {
    const under = event.button === 0 ? scrollerAt(event) : null;
    const scroller = under && (event.pointerType === "mouse" || isHeldStill(under)) ? under : null;
    this.held = scroller ? { scroller, x: event.clientX, y: event.clientY } : undefined;
    this.pushed = 0;
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    if (!this.held || event.buttons !== 1) return;
    const { scroller, x, y } = this.held;
    const [across, down] = [x - event.clientX, y - event.clientY];
    if (!scroller.hasPointerCapture(event.pointerId) && Math.hypot(across, down) < SLACK_PX) return;
    if (scroller.isConnected) scroller.setPointerCapture(event.pointerId);
    this.held = { scroller, x: event.clientX, y: event.clientY };
    if (this.host.steer(dataAt(scroller, "panel"), across / scroller.clientWidth, down / scroller.clientWidth)) return;
    (event.currentTarget as HTMLElement).scrollTop += down;
    if (canScroll(scroller, across)) scroller.scrollLeft += across;
    else this.push(scroller, across, scroller.scrollWidth <= scroller.clientWidth);
  };

  /** The arrows move a map that is zoomed in, while it has the focus. */
  readonly onKeyDown = (event: KeyboardEvent): void => {
    const [scroller, way] = [scrollerAt(event), ARROWS[event.key]];
    if (!way || event.altKey || event.metaKey || !scroller || scroller !== event.target || !isHeldStill(scroller))
      return;
    this.host.steer(dataAt(scroller, "panel"), ...way);
    event.preventDefault();
    event.stopPropagation();
  };

  readonly onWheel = (event: WheelEvent): void => {
    const scroller = scrollerAt(event);
    if (event.ctrlKey) {
      event.preventDefault();
      this.pinched += event.deltaY;
      if (Math.abs(this.pinched) < PX_PER_ZOOM) return;
      this.host.zoom(this.pinched < 0 ? 1 : -1);
      this.pinched = 0;
    } else if (scroller && (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))) {
      const across = event.deltaX || event.deltaY;
      if (canScroll(scroller, across)) return;
      event.preventDefault();
      this.push(scroller, across, false);
    }
  };

  private push(scroller: HTMLElement, across: number, isDeliberate: boolean): void {
    this.pushed += across;
    const elements = Math.trunc(this.pushed / PX_PER_ELEMENT);
    this.pushed -= elements * PX_PER_ELEMENT;
    const panel = dataAt(scroller, "panel");
    if (panel && elements !== 0) this.host.nudge(panel, elements, isDeliberate);
  }
}

const canScroll = ({ scrollLeft, scrollWidth, clientWidth }: HTMLElement, across: number): boolean =>
  across < 0 ? scrollLeft > 0 : scrollLeft + clientWidth < scrollWidth - 1;
