// The words around HELP. A command's own summary comes from the engine's command table.

export const help = {
  intro: "Type any Redis command, or paste a whole session. Tab completes; Up recalls.",
  groups: "For one command, type HELP and its name. Or pick a group:",
  directives: "Lines that start with a dot steer the playground:",
  clear: "Empties the transcript.",
  complexity: "Complexity:",
  group: "Group:",
  example: "Example:",
  unavailable: (name: string): string => `${name} is not available in Glasskey.`,
  unknown: (topic: string): string => `There is no help on ${topic}.`,
};
