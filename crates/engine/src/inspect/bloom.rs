//! bloom
