//! What the one thread has lately done, and for whom.

#[derive(Clone, Default)]
pub struct Thread {}
