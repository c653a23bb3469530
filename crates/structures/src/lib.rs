//! The data structures that Redis stores values in, and the trace of their work.
