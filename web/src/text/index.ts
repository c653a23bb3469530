import { en } from "./en/index.ts";

/** Every language has this shape, so a missing translation fails the type check. */
export type Text = typeof en;

/** The page's own words. The picture's are beside it, and Redis's replies are never translated. */
export const text: Text = en;
