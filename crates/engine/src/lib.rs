//! A deterministic Redis 8.8: values, keyspace, commands and clients.
