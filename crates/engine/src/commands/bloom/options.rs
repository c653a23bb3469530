//! The arguments that describe a new filter.

use glasskey_protocol::number::{parse_double, parse_i64};
use glasskey_structures::bloom::{CAPACITIES, EXPANSIONS, Settings};

use crate::commands::prelude::*;

/// Redis takes any laxer rate for this one.
const HIGHEST_ERROR_RATE: f64 = 0.25;

#[derive(Default)]
pub struct Options {
    error_rate: Option<f64>,
    capacity: Option<u64>,
    expansion: Option<u64>,
    nonscaling: bool,
    pub no_create: bool,
}

impl Options {
    pub fn of_reserve(args: &mut Args) -> Result<Self> {
        let mut options =
            Self { error_rate: Some(error_rate(args)?), capacity: Some(capacity(args)?), ..Self::default() };
        while let Some(option) = args.keyword() {
            options.read_scaling(option.as_str(), args)?;
        }
        if options.nonscaling && options.expansion.is_some_and(|expansion| expansion > 0) {
            return Err("nonscaling filters cannot expand".into());
        }
        Ok(options)
    }

    /// Reads up to the first item.
    pub fn of_insert(args: &mut Args) -> Result<Self> {
        let mut options = Self::default();
        while let Some(option) = args.keyword() {
            match option.as_str() {
                "ITEMS" => break,
                "CAPACITY" => options.capacity = Some(capacity(args)?),
                "ERROR" => options.error_rate = Some(error_rate(args)?),
                "NOCREATE" => options.no_create = true,
                other => options.read_scaling(other, args)?,
            }
        }
        if args.is_empty() {
            return Err(Error::arity(args.command));
        }
        if options.no_create && (options.capacity.is_some() || options.error_rate.is_some()) {
            return Err("NOCREATE cannot be used together with CAPACITY or ERROR".into());
        }
        Ok(options)
    }

    fn read_scaling(&mut self, option: &str, args: &mut Args) -> Result {
        match option {
            "EXPANSION" => self.expansion = Some(number(args, "expansion", EXPANSIONS)?),
            "NONSCALING" => self.nonscaling = true,
            _ => return Err(Error::SYNTAX),
        }
        Ok(())
    }

    pub fn settings(&self) -> Settings {
        let usual = Settings::default();
        Settings {
            error_rate: self.error_rate.unwrap_or(usual.error_rate),
            capacity: self.capacity.unwrap_or(usual.capacity),
            expansion: if self.nonscaling { 0 } else { self.expansion.unwrap_or(usual.expansion) },
        }
    }
}

fn error_rate(args: &mut Args) -> Result<f64> {
    let rate = parse_double(args.bytes()?).ok_or("bad error rate")?;
    let rate = (0.0 < rate && rate < 1.0).then_some(rate.min(HIGHEST_ERROR_RATE));
    rate.ok_or("error rate must be in the range (0.000000, 1.000000)".into())
}

fn capacity(args: &mut Args) -> Result<u64> {
    number(args, "capacity", CAPACITIES)
}

fn number(args: &mut Args, name: &str, range: std::ops::RangeInclusive<u64>) -> Result<u64> {
    let number = parse_i64(args.bytes()?).ok_or_else(|| format!("bad {name}"))?;
    let number = u64::try_from(number).ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{name} must be in the range [{}, {}]", range.start(), range.end()).into())
}
