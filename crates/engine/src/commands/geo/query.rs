//! The arguments of the six search commands.

use glasskey_protocol::number::parse_double;
use glasskey_structures::geohash::{Area, Outline, Point};

use super::{read_point, read_unit};
use crate::commands::prelude::*;

/// How a command spells its search.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    /// The older commands give a centre and a radius first, by position.
    Radius {
        by_member: bool,
        may_store: bool,
    },
    Search {
        destination: Option<&'a [u8]>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    NearestFirst,
    FarthestFirst,
}

#[derive(Default)]
pub struct Query<'a> {
    /// Absent around a member of a missing key, where there is nothing to search.
    centre: Option<Point>,
    /// With the metres in its unit.
    outline: Option<(Outline, f64)>,
    pub with_distance: bool,
    pub with_hash: bool,
    pub with_coordinates: bool,
    pub order: Option<Order>,
    pub count: Option<usize>,
    /// Whether the first `count` places found will do.
    pub any: bool,
    pub destination: Option<&'a [u8]>,
    pub stores_distance: bool,
}

/// Finds a member's place, or gives `None` if the key is missing.
type Locate<'f> = &'f mut dyn FnMut(&[u8]) -> Result<Option<Point>>;

impl<'a> Query<'a> {
    pub fn read(args: &mut Args<'a>, dialect: Dialect<'a>, locate: Locate) -> Result<Self> {
        let mut query = Self::default();
        match dialect {
            Dialect::Radius { by_member, .. } => query.read_positional(args, by_member, locate)?,
            Dialect::Search { destination } => query.destination = destination,
        }
        let has_centre = query.read_options(args, dialect, locate)?;
        let is_search = matches!(dialect, Dialect::Search { .. });
        if query.destination.is_some() && query.extras() > 0 {
            let storing = if is_search { "GEOSEARCHSTORE" } else { "STORE option in GEORADIUS" };
            return Err(format!("{storing} is not compatible with WITHDIST, WITHHASH and WITHCOORD options").into());
        }
        if is_search && !(has_centre && query.outline.is_some()) {
            let options = if has_centre { "BYRADIUS and BYBOX" } else { "FROMMEMBER or FROMLONLAT" };
            return Err(Error::quoting(
                &format!("exactly one of {options} can be specified for "),
                args.typed_name,
                "",
            ));
        }
        if query.any && query.count.is_none() {
            return Err("the ANY argument requires COUNT argument".into());
        }
        if query.count.is_some() && !query.any {
            query.order.get_or_insert(Order::NearestFirst);
        }
        Ok(query)
    }

    fn read_positional(&mut self, args: &mut Args, by_member: bool, locate: Locate) -> Result {
        self.centre = if by_member { locate(args.bytes()?)? } else { Some(read_point(args)?) };
        match self.centre {
            Some(_) => self.outline = Some(read_circle(args)?),
            // Without the key, Redis does not look at the radius.
            None => _ = args.take(2),
        }
        Ok(())
    }

    /// Says whether they named a centre.
    fn read_options(&mut self, args: &mut Args<'a>, dialect: Dialect, locate: Locate) -> Result<bool> {
        let (mut from_member, mut from_point) = (false, false);
        while let Some(option) = args.keyword() {
            let is_box = self.outline.map(|(outline, _)| matches!(outline, Outline::Box { .. }));
            match (option.as_str(), args.len(), dialect) {
                ("WITHDIST", ..) => self.with_distance = true,
                ("WITHHASH", ..) => self.with_hash = true,
                ("WITHCOORD", ..) => self.with_coordinates = true,
                ("ASC", ..) => self.order = Some(Order::NearestFirst),
                ("DESC", ..) => self.order = Some(Order::FarthestFirst),
                ("ANY", ..) => self.any = true,
                ("COUNT", 1.., _) => match args.integer()? {
                    count @ 1.. => self.count = Some(args::saturate(count)),
                    _ => return Err("COUNT must be > 0".into()),
                },
                (name @ ("STORE" | "STOREDIST"), 1.., Dialect::Radius { may_store: true, .. }) => {
                    (self.destination, self.stores_distance) = (args.optional(), name == "STOREDIST");
                }
                ("STOREDIST", _, Dialect::Search { destination: Some(_) }) => self.stores_distance = true,
                ("FROMMEMBER", 1.., Dialect::Search { .. }) if !from_point => {
                    (self.centre, from_member) = (locate(args.bytes()?)?, true);
                }
                ("FROMLONLAT", 2.., Dialect::Search { .. }) if !from_member => {
                    (self.centre, from_point) = (Some(read_point(args)?), true);
                }
                ("BYRADIUS", 2.., Dialect::Search { .. }) if is_box != Some(true) => {
                    self.outline = Some(read_circle(args)?);
                }
                ("BYBOX", 3.., Dialect::Search { .. }) if is_box != Some(false) => self.outline = Some(read_box(args)?),
                _ => return Err(Error::SYNTAX),
            }
        }
        Ok(from_member || from_point)
    }

    pub fn area(&self) -> Option<Area> {
        self.centre.zip(self.outline).map(|(centre, (outline, unit))| Area { centre, outline, unit })
    }

    /// How many things the reply gives beside each name.
    pub fn extras(&self) -> usize {
        usize::from(self.with_distance) + usize::from(self.with_hash) + usize::from(self.with_coordinates)
    }
}

fn read_circle(args: &mut Args) -> Result<(Outline, f64)> {
    let radius = parse_double(args.bytes()?).ok_or("need numeric radius")?;
    if radius < 0.0 {
        return Err("radius cannot be negative".into());
    }
    Ok((Outline::Circle { radius }, read_unit(args)?))
}

fn read_box(args: &mut Args) -> Result<(Outline, f64)> {
    let width = parse_double(args.bytes()?).ok_or("need numeric width")?;
    let height = parse_double(args.bytes()?).ok_or("need numeric height")?;
    if width < 0.0 || height < 0.0 {
        return Err("height or width cannot be negative".into());
    }
    Ok((Outline::Box { width, height }, read_unit(args)?))
}
