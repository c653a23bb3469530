//! What one command did to one key: the scene before, then steps that each look at cells and may write some.

use glasskey_protocol::text;
use serde::{Deserialize, Serialize, Serializer};

use super::{Aside, Cell, Conversion, Event, Form, Header, Label, Placed, Row, RowId, Scene};

const LONGEST_NAME_SENT: usize = 16 << 10;

/// What a frame is a picture of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    #[default]
    Key,
    /// Several keys side by side, as one command combines them.
    Combination,
    Keyspace,
    Expiry,
    Eviction,
    Thread,
    Persistence,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub subject: Subject,
    pub db: usize,
    /// Empty unless the subject is a key.
    pub key: Label,
    /// The key's whole name, which the label may cut short. The page gets it quoted, unless it is very long.
    #[serde(serialize_with = "quote_name")]
    #[cfg_attr(feature = "typescript", tsify(type = "string | undefined"))]
    pub name: Box<[u8]>,
    /// Whether a mechanism did more than it does for every command, so that the transcript should link to it.
    #[serde(skip)]
    pub is_notable: bool,
    /// The engine's clock when the frame was finished, in Unix milliseconds.
    pub now: f64,
    pub before: Scene,
    pub steps: Vec<Step>,
    /// Read from the structures once the command is over. Playing the steps over `before` gives the same scene.
    pub after: Scene,
    /// Every change of encoding, even one that came after the last recorded step.
    pub conversions: Vec<Conversion>,
    /// The settings that bound the compact encodings of the key's type.
    pub limits: Vec<Limit>,
    pub asides: Vec<Aside>,
    /// For a rank query on a skiplist: the same question answered by the older top-down walk.
    pub textbook: Option<Box<Frame>>,
}

fn quote_name<S: Serializer>(name: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    (name.len() <= LONGEST_NAME_SENT).then(|| text::quoted(name)).serialize(serializer)
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Step {
    pub event: Event,
    pub writes: Vec<Write>,
    /// What this step is about, by the indexes that hold after its writes.
    pub focus: Vec<Spot>,
    /// What earlier steps of the same search went through.
    pub trail: Vec<Spot>,
}

/// A run of `len` cells from `index`, or one part of a cell: a tower's link by level, a bucket's element by its
/// place in the chain, or a quicklist node's element by its place in the node.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Spot {
    pub row: RowId,
    pub index: usize,
    pub len: usize,
    pub part: Option<usize>,
}

/// Where an element is in each of its key's structures, and its rank or index if they have an order.
#[derive(Clone, Debug, PartialEq)]
pub struct Located {
    pub spots: Vec<Spot>,
    pub position: Option<usize>,
}

impl Located {
    pub fn unordered(spots: Vec<Spot>) -> Option<Self> {
        (!spots.is_empty()).then_some(Self { spots, position: None })
    }
}

impl RowId {
    pub fn cell(self, index: usize) -> Spot {
        self.run(index, 1)
    }

    pub fn run(self, index: usize, len: usize) -> Spot {
        Spot { row: self, index, len, part: None }
    }

    pub fn part(self, index: usize, part: usize) -> Spot {
        Spot { row: self, index, len: 1, part: Some(part) }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Write {
    /// The key changes its type or encoding, or comes or goes.
    Form {
        form: Option<Form>,
    },
    /// A structure appears, or replaces the row with its id. Rows stay in the order of `RowId`.
    Show {
        row: Row,
    },
    /// A structure is freed.
    Hide {
        row: RowId,
    },
    Header {
        row: RowId,
        header: Header,
    },
    /// A cell changes where it is.
    Set {
        row: RowId,
        index: usize,
        cell: Cell,
    },
    /// `removed` cells from `index` give way to `added` cells, of which the window holds `cells`.
    /// The offsets of all later cells move by `shift`.
    Splice {
        row: RowId,
        index: usize,
        removed: usize,
        added: usize,
        cells: Vec<Placed>,
        shift: isize,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Limit {
    pub setting: &'static str,
    /// The setting's value, and what it is unless changed.
    pub value: f64,
    pub default: f64,
    pub measure: Measure,
    /// The most of `measure` that the compact encoding may hold.
    pub most: f64,
}

/// The figure of a row that a limit bounds.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// The `records`, `longest` and `bytes` of a listpack's header.
    Records,
    Longest,
    Bytes,
    /// The `len` of an intset's row.
    Integers,
}

impl Frame {
    /// A frame in which nothing happens.
    pub fn still(subject: Subject, db: usize, key: &[u8], scene: Scene) -> Self {
        Self {
            subject,
            db,
            key: Label::of(key),
            name: key.into(),
            is_notable: false,
            now: 0.0,
            before: scene.clone(),
            steps: Vec::new(),
            after: scene,
            conversions: Vec::new(),
            limits: Vec::new(),
            asides: Vec::new(),
            textbook: None,
        }
    }

    /// The scene after all steps.
    pub fn played(&self) -> Scene {
        let mut scene = self.before.clone();
        self.steps.iter().flat_map(|step| &step.writes).for_each(|write| scene.apply(write));
        scene
    }
}

impl Scene {
    pub fn row(&self, id: RowId) -> Option<&Row> {
        self.rows.iter().find(|row| row.id == id)
    }

    pub(super) fn row_mut(&mut self, id: RowId) -> Option<&mut Row> {
        self.rows.iter_mut().find(|row| row.id == id)
    }

    pub fn apply(&mut self, write: &Write) {
        match write {
            Write::Form { form } => self.form = *form,
            Write::Show { row } => {
                self.rows.retain(|other| other.id != row.id);
                self.rows.insert(self.rows.partition_point(|other| other.id < row.id), row.clone());
            }
            Write::Hide { row } => self.rows.retain(|other| other.id != *row),
            Write::Header { row, header } => self.row_mut(*row).into_iter().for_each(|row| row.header = header.clone()),
            Write::Set { row, index, cell } => {
                let mut cells = self.row_mut(*row).into_iter().flat_map(|row| &mut row.cells);
                if let Some(placed) = cells.find(|placed| placed.index == *index) {
                    placed.cell = cell.clone();
                }
            }
            Write::Splice { row, index, removed, added, cells, shift } => {
                let Some(row) = self.row_mut(*row) else { return };
                let start = row.cells.partition_point(|placed| placed.index < *index);
                let end = row.cells.partition_point(|placed| placed.index < index + removed);
                for later in &mut row.cells[end..] {
                    later.index = later.index - removed + added;
                    later.offset = later.offset.wrapping_add_signed(*shift);
                }
                row.cells.splice(start..end, cells.iter().cloned());
                row.len = row.len - removed + added;
            }
        }
    }
}
