//! A HyperLogLog.
