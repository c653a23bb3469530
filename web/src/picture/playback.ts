// Which step is showing, and the timer that moves it on.
import type { Event, Frame } from "glasskey";
import type { ReactiveController, ReactiveControllerHost } from "lit";
import { clamp } from "./drawing/shapes.ts";

/** Where a frame begins: paused at a step, playing, or at its last step. */
export type Start = number | "play" | "end";

export const SPEEDS = [0.5, 1, 2, 4];

const READING_MS = 1700;
const QUICKEST_MS = 50;
const OPENING_MS = 450;
const GLIDE_MS = 420;
/** A frame plays in about this long however many steps it has. */
const WHOLE_FRAME_MS = 20_000;

/** Steps that are worth reading even when the rest rush by. */
const MILESTONES = new Set<Event["kind"]>(["limitPassed", "converted", "rankFound", "widened"]);

/** How long a position stays up at normal speed. */
export function dwellMs({ steps }: Frame, position: number): number {
  const step = steps[position - 1];
  if (!step) return OPENING_MS;
  if (MILESTONES.has(step.event.kind)) return 1.5 * READING_MS;
  return clamp(WHOLE_FRAME_MS / steps.length, QUICKEST_MS, READING_MS);
}

const prefersStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Playback implements ReactiveController {
  position = 0;
  speed = 1;
  isPlaying = false;
  /** How long things may take to reach their places at this position. */
  glideMs = 0;

  private frame: Frame | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  get last(): number {
    return this.frame?.steps.length ?? 0;
  }

  hostDisconnected(): void {
    this.pause();
  }

  load(frame: Frame | undefined, start: Start): void {
    this.frame = frame;
    const plays = start === "play" && !prefersStillness();
    const position = typeof start === "number" ? start : plays ? 0 : this.last;
    this.show(position, plays);
    this.glideMs = 0;
  }

  seek(position: number): void {
    this.show(position, false);
  }

  pause(): void {
    this.show(this.position, false);
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else this.show(this.position === this.last ? 0 : this.position + 1, true);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.show(this.position, this.isPlaying);
  }

  private show(position: number, plays: boolean): void {
    clearTimeout(this.timer);
    this.position = clamp(position, 0, this.last);
    this.isPlaying = plays && this.position < this.last;
    const dwell = this.frame && this.isPlaying ? dwellMs(this.frame, this.position) / this.speed : Infinity;
    if (this.isPlaying) this.timer = setTimeout(() => this.show(this.position + 1, true), dwell);
    this.glideMs = prefersStillness() ? 0 : Math.min(GLIDE_MS, 0.7 * dwell);
    this.host.requestUpdate();
  }
}
