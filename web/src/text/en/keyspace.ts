export const keyspace = {};
