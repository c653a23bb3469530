// What the frame says of a string at one position.
import type { Aside, BitmapEvent, BitSpan, Step } from "glasskey";
import { type Moment, rowOf } from "../../views/moment.ts";

export type Survey = Extract<Aside, { kind: "bitmapSurvey" }>;
export type TextHeader = Extract<Aside, { kind: "textHeader" }>;

export const surveyAt = ({ reel, position, scene }: Moment): Survey | undefined =>
  rowOf(scene, "text") &&
  reel.frame.asides.filter((aside) => aside.kind === "bitmapSurvey").findLast((one) => one.position <= position);

export const headerAt = ({ reel, position }: Moment): TextHeader | undefined =>
  reel.frame.asides.filter((aside) => aside.kind === "textHeader").findLast((one) => one.position <= position);

type Spanning = Extract<BitmapEvent, { span: BitSpan }>;

/** A step's event, if it is about some bits. */
export const spanning = (step: Step | undefined): Spanning | undefined =>
  step?.event.kind.startsWith("bit") && "span" in step.event ? (step.event as Spanning) : undefined;
