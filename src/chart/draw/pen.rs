//! Strokes, fills and text in fractional pixels, over a back end that knows only integers.

use plotters::style::{Color, RGBAColor, ShapeStyle};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontFamily,
    FontTransform,
};

use crate::chart::{Dash, Ink};

/// Back ends take integer coordinates, so they get this many to a pixel.
pub const UNITS_PER_PIXEL: f64 = 8.0;
const TYPEFACE: &str = "'Source Sans 3 Variable', 'Source Sans 3', Helvetica, Arial, sans-serif";

pub type Point = (f64, f64);
/// Whether drawing on a surface worked.
pub type Drawn<S> =
    Result<(), DrawingErrorKind<<<S as Surface>::Backend as DrawingBackend>::ErrorType>>;

/// A plotters back end that can also dash a line evenly.
pub trait Surface {
    /// The back end's type.
    type Backend: DrawingBackend;

    /// The back end.
    fn backend(&mut self) -> &mut Self::Backend;

    /// Writes a line of text.
    fn draw_text(&mut self, text: &str, style: &Type, at: BackendCoord) -> Drawn<Self> {
        self.backend().draw_text(text, style, at)
    }

    /// Strokes a path with dashes and gaps of the given lengths, in the back end's units.
    fn draw_dashed(
        &mut self,
        path: Vec<BackendCoord>,
        style: &ShapeStyle,
        pattern: [f64; 2],
    ) -> Drawn<Self>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Pen<'a, S> {
    pub surface: &'a mut S,
    pub dark: bool,
    pub opacity: f64,
}

impl<S: Surface> Pen<'_, S> {
    pub fn faded(&mut self, opacity: f64) -> Pen<'_, S> {
        Pen { surface: self.surface, dark: self.dark, opacity: self.opacity * opacity }
    }

    fn colour(&self, ink: Ink) -> RGBAColor {
        let (red, green, blue) = ink.rgb(self.dark);
        RGBAColor(red, green, blue, (self.opacity * 100.0).round() / 100.0)
    }

    pub fn line(&mut self, points: &[Point], ink: Ink, width: f64, dash: Dash) -> Drawn<S> {
        let style = self.colour(ink).stroke_width(units(width) as u32);
        let path = simplified(points);
        let pattern = match dash {
            Dash::Solid => return self.surface.backend().draw_path(path, &style),
            Dash::Dashed => [6.0, 3.5],
            Dash::Dotted => [1.75, 2.75],
        };
        self.surface.draw_dashed(path, &style, pattern.map(|length| length * UNITS_PER_PIXEL))
    }

    pub fn polygon(&mut self, points: &[Point], ink: Ink) -> Drawn<S> {
        let style = self.colour(ink).filled();
        self.surface.backend().fill_polygon(simplified(points), &style)
    }

    pub fn rectangle(&mut self, top_left: Point, bottom_right: Point, ink: Ink) -> Drawn<S> {
        let style = self.colour(ink).filled();
        self.surface.backend().draw_rect(
            coordinate(&top_left),
            coordinate(&bottom_right),
            &style,
            true,
        )
    }

    pub fn disc(&mut self, centre: Point, radius: f64, ink: Ink) -> Drawn<S> {
        let style = self.colour(ink).filled();
        self.surface.backend().draw_circle(coordinate(&centre), units(radius) as u32, &style, true)
    }

    pub fn text(&mut self, text: &str, at: Point, size: f64, ink: Ink, align: Align) -> Drawn<S> {
        self.write(text, at, Type { colour: self.colour(ink), size, align, upright: false })
    }

    pub fn upright_text(&mut self, text: &str, at: Point, size: f64, ink: Ink) -> Drawn<S> {
        self.write(
            text,
            at,
            Type { colour: self.colour(ink), size, align: Align::Centre, upright: true },
        )
    }

    fn write(&mut self, text: &str, at: Point, style: Type) -> Drawn<S> {
        // XML has no way to hold a control character, which a user's class name might.
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        self.surface.draw_text(&text, &style, coordinate(&at))
    }
}

fn units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

fn coordinate(&(x, y): &Point) -> BackendCoord {
    (units(x), units(y))
}

/// The path without the points that bend it by too little to see, each of which costs a canvas a call.
fn simplified(points: &[Point]) -> Vec<BackendCoord> {
    const UNSEEN: f64 = 0.12;
    let is_on = |a: Point, b: Point, p: &Point| {
        let (dx, dy, px, py) = (b.0 - a.0, b.1 - a.1, p.0 - a.0, p.1 - a.1);
        let (along, across, square) = (px * dx + py * dy, px * dy - py * dx, dx * dx + dy * dy);
        along > 0.0 && along < square && across * across <= UNSEEN * UNSEEN * square
    };
    let (mut path, mut kept) = (Vec::with_capacity(points.len()), 0);
    for (index, point) in points.iter().enumerate() {
        // A long stretch is cut anyway, which keeps the time linear.
        let next = points.get(index + 1).filter(|_| index > 0 && index - kept < 32);
        let skipped = || points[kept + 1..=index].iter();
        if !next.is_some_and(|&next| skipped().all(|p| is_on(points[kept], next, p))) {
            path.push(coordinate(point));
            kept = index;
        }
    }
    path
}

/// The width of a line of text. It is estimated, so that layout needs no fonts and is the same everywhere.
pub fn text_width(text: &str, size: f64) -> f64 {
    let em = |c: char| match c {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '(' | ')' | '-' | '\'' => 0.3,
        'm' | 'w' | 'M' | 'W' | '%' => 0.82,
        'A'..='Z' => 0.62,
        '\u{2e80}'.. => 1.0,
        _ => 0.54,
    };
    size * text.chars().map(em).sum::<f64>()
}

/// A text style that leaves the glyphs to the back end, where plotters' own would measure them.
#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    colour: RGBAColor,
    size: f64,
    align: Align,
    upright: bool,
}

impl BackendTextStyle for Type {
    type FontError = std::convert::Infallible;

    fn color(&self) -> BackendColor {
        self.colour.to_backend_color()
    }

    fn size(&self) -> f64 {
        self.size * UNITS_PER_PIXEL
    }

    fn transform(&self) -> FontTransform {
        if self.upright { FontTransform::Rotate270 } else { FontTransform::None }
    }

    fn anchor(&self) -> Pos {
        let across = match self.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right => HPos::Right,
        };
        Pos::new(across, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(TYPEFACE)
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Self::FontError> {
        Ok(((0, 0), coordinate(&(text_width(text, self.size), self.size))))
    }

    fn draw<E, F>(&self, _: &str, _: BackendCoord, _: F) -> Result<Result<(), E>, Self::FontError> {
        Ok(Ok(()))
    }
}
