import { html } from "lit";
import type { Topic } from "../topic.ts";
import { readingAt } from "./reading.ts";
import "./strip.ts";

export const memory: Topic = {
  layouts: [],
  footer: (moment) => {
    const reading = readingAt(moment);
    return reading && html`<gk-memory-strip .reading=${reading}></gk-memory-strip>`;
  },
};
