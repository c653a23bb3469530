//! What a script or a function declares about itself.

const NAMES: [&str; 5] = ["no-writes", "allow-oom", "allow-stale", "no-cluster", "allow-cross-slot-keys"];

/// The last three flags concern replicas and clusters, so here they are only kept and listed.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScriptFlags([bool; NAMES.len()]);

impl ScriptFlags {
    /// `None` if there is no flag of that name.
    pub fn with(mut self, name: &[u8]) -> Option<Self> {
        self.0[NAMES.iter().position(|known| known.as_bytes() == name)?] = true;
        Some(self)
    }

    pub fn may_write(self) -> bool {
        !self.0[0]
    }

    pub fn allows_oom(self) -> bool {
        self.0[1]
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().zip(self.0).filter_map(|(name, set)| set.then_some(name))
    }
}
