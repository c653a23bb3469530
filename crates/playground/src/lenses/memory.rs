//! Big and hot keys, and what each key's memory goes on.

mod history;
mod ranking;
mod table;

use self::history::Histories;
pub use self::ranking::{KeyColumn, KeyOrder, KeyTotals};
use self::table::Table;
pub use self::table::{KeyDetail, KeyPage, KeyRow};

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    histories: Histories,
    table: Table,
}
