import type { Conversion } from "glasskey";

const NOUNS: Record<string, string> = { hash: "fields", list: "elements" };

/** One short line for the transcript. */
export function conversionSummary({ kind, from, to, cause }: Conversion): string {
  const change = `${from} → ${to}`;
  const elements = NOUNS[kind] ?? "members";
  switch (cause.kind) {
    case "elements":
    case "arguments":
      return `${change}: ${cause.count} ${elements}, limit ${cause.limit.most}`;
    case "length":
    case "bytes":
      return `${change}: ${cause.bytes} bytes, limit ${cause.limit.most}`;
    case "shrunk":
      return `${change}: down to half the limit`;
    case "notInteger":
      return `${change}: ${cause.member.text} is not an integer`;
    case "fieldDeadline":
      return `${change}: a field got a deadline`;
    case "rebuilt":
      return `${change}: rebuilt from the ${cause.left} left`;
  }
}
