//! A Bloom filter.
