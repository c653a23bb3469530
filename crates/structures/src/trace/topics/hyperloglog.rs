//! The rows and steps of the picture of a HyperLogLog.

use serde::Serialize;

use crate::trace::{Hex, Label};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum HyperLogLogRow {
    /// The keys of a union.
    HllInputs,
    /// Only a sparse string has them.
    HllOpcodes,
    HllRegisters,
    /// It has no cells.
    HllHeader,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum HyperLogLogHeader {
    /// Each input gives its values of these few `registers`.
    HllInputs { registers: Vec<usize> },
    /// How many registers the opcodes add up to. A corrupt string has no row of registers.
    HllOpcodes { covered: usize },
    /// `counts[v]` registers have the value `v`. `error` is the estimate's standard error, as a share of it.
    HllRegisters { counts: Vec<usize>, estimate: f64, error: f64 },
    /// `cached` is the count in bytes 8 to 15, without the bit that makes it stale.
    HllHeader { is_dense: bool, bytes: usize, cached: f64, is_stale: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum HyperLogLogCell {
    /// A missing key has no estimate.
    HllInput { key: Label, estimate: Option<f64>, values: Vec<u8> },
    /// `len` registers from `first` have this `value`.
    HllOpcode { name: &'static str, first: usize, len: usize, value: u8, hex: Hex },
    /// 128 registers, each as the character that comes its value after `0`. The zeros at the end are left out.
    HllLine { values: String },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum HyperLogLogEvent {
    /// The hash's 64 `bits`, highest first. The last 14 give the `register`, and `zeros` come just before those.
    HllHashed {
        element: Label,
        bits: String,
        register: usize,
        zeros: u8,
        value: u8,
    },
    /// A scan of a sparse string passed so many opcodes, and came to the run that has the register.
    HllRunFound {
        register: usize,
        passed: usize,
        len: usize,
        held: u8,
    },
    /// The register already `held` at least the value that was `offered`.
    HllKept {
        register: usize,
        offered: u8,
        held: u8,
    },
    /// In a sparse string, one opcode became so many `pieces`.
    HllRunSplit {
        register: usize,
        from: u8,
        to: u8,
        pieces: usize,
        added_bytes: usize,
    },
    /// In a dense string, the register's bits start in the byte at `offset`.
    HllRaised {
        register: usize,
        from: u8,
        to: u8,
        offset: usize,
    },
    HllRunsJoined {
        value: u8,
        len: usize,
    },
    /// The string turned dense for another reason than its size.
    HllMadeDense {
        bytes: usize,
        cause: HllDenseCause,
    },
    HllCorruptionFound,
    /// The header has the last count, unless that has gone stale.
    HllCacheRead {
        count: Option<f64>,
    },
    /// The estimate came from the number of registers with each value.
    HllEstimated {
        count: f64,
        is_union: bool,
    },
    HllCountCached {
        count: f64,
    },
    HllCountForgotten,
    /// Every register was read.
    HllRead,
    /// An input `raised` so many of the union's registers. If it has no `key`, it stands for all the `others`.
    HllMerged {
        key: Option<Label>,
        others: usize,
        raised: usize,
    },
    /// The union is complete, and goes to a key.
    HllUnionStored {
        key: Label,
    },
    /// The key took on the registers of a union, which `raised` so many of its own.
    HllAdopted {
        raised: usize,
        turned_dense: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum HllDenseCause {
    /// An opcode cannot hold a value above 32.
    HighValue,
    DenseInput,
    Asked,
}
