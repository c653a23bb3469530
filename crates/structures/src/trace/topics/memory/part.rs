//! What a key's bytes can go on.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum MemoryUse {
    /// What was stored. All the rest is overhead.
    Data,
    Key,
    /// Finding the data and keeping it in order.
    Structure,
    /// Saying how long things are.
    Headers,
    Unused,
}

macro_rules! parts {
    ($($use:ident: $($part:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        pub enum MemoryPart {
            $($($part,)*)*
        }

        impl MemoryPart {
            pub fn spent_on(self) -> MemoryUse {
                match self {
                    $($(Self::$part)|* => MemoryUse::$use,)*
                }
            }
        }
    };
}

parts! {
    Data: Text Integer Elements CompressedNodes Members Scores Fields Values FieldDeadlines FilterBits;
    Key: Object KeyName Deadline;
    Structure: HeadNode Levels BackLinks Buckets NewBuckets DictEntries ListNodes RadixTree Groups Pending Producers;
    Headers: ValueHeader ListpackHeaders EntryHeaders StreamEntryHeaders StringHeaders;
    Unused: SpareRoom DeletedEntries Rounding;
}
