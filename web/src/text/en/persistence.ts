export const persistence = {};
