//! Where values fall on an axis, and its ticks.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::{Axis, Scale, significant};

/// A share of the axis that is out of sight, yet small enough to clip a line against.
const FAR: f64 = 1e6;

impl Axis {
    fn warp(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Log if value <= 0.0 => -FAR,
            Scale::Log => value.log10(),
            Scale::Stretched(knee) => (value / knee).asinh(),
            _ => value,
        }
    }

    fn unwarp(&self, position: f64) -> f64 {
        match self.scale {
            Scale::Log => 10f64.powf(position),
            Scale::Stretched(knee) => position.sinh() * knee,
            _ => position,
        }
    }

    /// The warped ends, moved apart if they leave no room.
    fn ends(&self) -> (f64, f64) {
        let usable = |position: f64| position.abs() < 1e150 && position != -FAR;
        match (self.warp(self.min), self.warp(self.max)) {
            (start, end) if !usable(start) || !usable(end) => (0.0, 1.0),
            (start, end) if (end - start).abs() <= 1e-9 * start.abs().max(1e-100) => {
                (start, start + start.abs().max(1.0))
            }
            ends => ends,
        }
    }

    /// The map from a value to its share of the way along the axis. Infinities fall on the ends.
    pub fn shares(&self) -> impl Fn(f64) -> f64 {
        let (start, end) = self.ends();
        move |value| match value {
            f64::INFINITY => 1.0,
            f64::NEG_INFINITY => 0.0,
            _ => ((self.warp(value) - start) / (end - start)).clamp(-FAR, FAR),
        }
    }

    /// The value at a share of the way along the axis.
    pub fn value_at(&self, share: f64) -> f64 {
        let (start, end) = self.ends();
        self.unwarp(start + share * (end - start))
    }

    /// `count` values spread evenly along the axis.
    pub fn grid(&self, count: usize) -> impl Iterator<Item = f64> {
        let (low, high) = (self.min.min(self.max), self.max.max(self.min));
        crate::theory::linear(0.0, 1.0, count)
            .map(move |share| self.value_at(share).clamp(low, high))
    }

    /// A value as this axis writes it.
    pub fn text(&self, value: f64, digits: usize) -> String {
        match self.scale {
            _ if !self.names.is_empty() => {
                self.names.get(value.round() as usize).cloned().unwrap_or_default()
            }
            Scale::Percent => format!("{}%", significant(100.0 * value, digits)),
            Scale::Count if value.fract() == 0.0 => significant(value, 12),
            _ => significant(value, digits),
        }
    }

    /// At most about `most` round values on the axis, in rising order.
    pub(super) fn ticks(&self, most: usize) -> Vec<f64> {
        let (a, b) = (self.value_at(-1e-9), self.value_at(1.0 + 1e-9));
        let (low, high, most) = (a.min(b), a.max(b), most.max(2));
        let mut ticks = match self.scale {
            _ if !self.names.is_empty() => {
                (0..self.names.len()).map(|index| index as f64).collect()
            }
            Scale::Log if high > 8.0 * low => decades(low, high, most),
            Scale::Stretched(knee) => {
                let side = |end: f64| decades(3.0 * knee, end.max(3.0 * knee), 0);
                let below = side(-low).into_iter().rev().map(|tick| -tick);
                below.chain([0.0]).chain(side(high)).collect()
            }
            _ => round_values(low, high, most),
        };
        ticks.retain(|tick| {
            (low..=high).contains(tick) && (self.scale != Scale::Count || tick.fract() == 0.0)
        });
        ticks
    }
}

fn round_values(low: f64, high: f64, most: usize) -> Vec<f64> {
    let mut values = RangedCoordf64::from(low..high).key_points(most);
    // Steps are summed, which leaves dust where zero should be.
    values
        .iter_mut()
        .filter(|value| value.abs() < 1e-9 * (high - low))
        .for_each(|value| *value = 0.0);
    values
}

/// Powers of ten, with 2 and 5 between them if there is room, and thinned if there is not.
fn decades(low: f64, high: f64, most: usize) -> Vec<f64> {
    let (first, last) = (low.log10().floor() as i32, high.log10().ceil() as i32);
    let span = (high / low).log10();
    let leads: &[f64] = if 3.0 * span <= most as f64 + 1.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = if most == 0 { 1 } else { (span / most as f64).ceil().max(1.0) as i32 };
    let powers = (first..=last).filter(|power| power % stride == 0);
    let values = powers.flat_map(|power| leads.iter().map(move |lead| lead * 10f64.powi(power)));
    values.filter(|value| *value >= low).collect()
}
