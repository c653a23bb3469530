//! A radix tree.
