//! Drawing that clips to the window and remembers what can be clicked.

use std::time::Duration;

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Position, Rect, Size},
    style::{Color, Style},
    text::Text,
    widgets::{Paragraph, Widget, Wrap},
};

use super::{
    action::Input,
    area::{centred, indented, row},
    settings::{ANIMATIONS, Settings},
};
use crate::term::{PackedPicture, Picture, Spot, Theme};

/// Room for this many is always kept, so that one frame's list fits where the last one's was.
const USUAL_BUTTONS: usize = 12;

/// What a frame leaves behind besides its picture.
#[derive(Default)]
pub struct Drawn {
    /// The screen wants to hear where the mouse is, also with no button down.
    pub follows_mouse: bool,
    /// The screen wants to hear when keys go up, too.
    pub follows_strokes: bool,
    buttons: Vec<(Rect, Input)>,
    /// When the picture goes out of date by itself.
    pub stale_in: Option<Duration>,
    /// When it does so in a part that a retouch draws.
    pub retouch_in: Option<Duration>,
    pub ticker: Option<Ticker>,
    /// Where the game has its board. A result is laid out around it.
    pub board: Option<Rect>,
}

/// A running count of seconds in the picture.
#[derive(Clone, Copy)]
pub struct Ticker {
    pub digits: Rect,
    pub ink: Spot,
    /// When it was drawn.
    pub time: Duration,
}

/// How long it is until a running clock that reads this shows another second.
pub fn to_next_second(time: Duration) -> Duration {
    Duration::from_millis((1000 - time.subsec_millis()).into())
}

/// A colour with a few characters in its middle, ready to be stamped at any size.
#[derive(Clone, Copy)]
pub struct Tile {
    ground: Spot,
    sign: [Spot; Self::LONGEST_SIGN],
    length: usize,
}

impl Tile {
    const LONGEST_SIGN: usize = 6;
}

impl Drawn {
    /// When a picture that is always drawn whole goes out of date by itself, its clock included.
    pub fn changes_in(&self) -> Option<Duration> {
        let tick_in = self.ticker.map(|ticker| to_next_second(ticker.time));
        [self.stale_in, self.retouch_in, tick_in].into_iter().flatten().min()
    }

    /// For one that is kept until the next frame.
    pub fn shrunk(mut self) -> Self {
        self.buttons.shrink_to(USUAL_BUTTONS);
        self
    }

    /// What a click there sends. Of buttons that overlap, the last one drawn wins.
    pub fn button_at(&self, at: Position) -> Option<&Input> {
        self.buttons.iter().rev().find(|(area, _)| area.contains(at)).map(|(_, input)| input)
    }
}

/// One frame being drawn, in a player's theme.
pub struct Canvas<'a> {
    picture: &'a mut Picture,
    /// The frame before, if this one only retouches it.
    under: Option<&'a PackedPicture>,
    /// The rows that have been retouched. The picture's other rows mean nothing.
    pub retouched: Vec<u16>,
    /// A space in the theme's colours.
    blank: Spot,
    pub theme: &'static Theme,
    pub settings: &'a Settings,
    /// Pixel art can be shown. Without it, everything has a plain form.
    pub has_pixels: bool,
    /// Without it, whatever would move is shown at its end.
    pub has_animations: bool,
    pub drawn: Drawn,
}

/// Charts plot in braille by default, which a picture cannot hold and many fonts lack.
fn without_braille(glyph: char) -> char {
    match glyph {
        '\u{2800}' => ' ',
        '\u{2801}'..='\u{28ff}' => '•',
        _ => glyph,
    }
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a mut Picture, theme: &'static Theme, settings: &'a Settings) -> Self {
        let mut canvas = Self::over(None, picture, theme, settings);
        canvas.drawn.buttons.reserve(USUAL_BUTTONS);
        canvas.fill(canvas.area(), Style::new());
        canvas
    }

    /// Draws over an earlier picture of the same size, at a cost for each row that is touched.
    pub fn over(
        under: Option<&'a PackedPicture>,
        picture: &'a mut Picture,
        theme: &'static Theme,
        settings: &'a Settings,
    ) -> Self {
        Self {
            picture,
            under,
            retouched: Vec::new(),
            blank: Spot::BLANK.styled(Style::new().fg(theme.text).bg(theme.background)),
            theme,
            settings,
            has_pixels: theme.has_art(),
            has_animations: settings.is_on(ANIMATIONS),
            drawn: Drawn::default(),
        }
    }

    #[inline]
    pub(super) fn span(&mut self, x: u16, y: u16, width: u16) -> &mut [Spot] {
        if let Some(under) = self.under.filter(|_| width > 0 && !self.retouched.contains(&y)) {
            under.read(Position::new(0, y), self.picture.span(0, y, u16::MAX));
            self.retouched.push(y);
        }
        self.picture.span(x, y, width)
    }

    pub fn area(&self) -> Rect {
        self.picture.area()
    }

    /// Blanks an area and gives it a style.
    pub fn fill(&mut self, area: Rect, style: impl Into<Style>) {
        let blank = self.blank.styled(style.into());
        for y in area.y..area.bottom() {
            self.span(area.x, y, area.width).fill(blank);
        }
    }

    /// The last place of this width in the area's first row where nothing has been drawn.
    pub fn blank_stretch(&mut self, area: Rect, width: u16) -> Option<Rect> {
        let blank = self.blank;
        let is_blank = |spots: &[Spot]| spots.iter().all(|spot| spot.looks_like(blank));
        let spots = self.span(area.x, area.y, area.width);
        let start = spots.windows(width.max(1).into()).rposition(is_blank)?;
        Some(Rect::new(area.x + start as u16, area.y, width, 1))
    }

    /// Prepares a sign for `stamp`.
    pub fn tile(&self, sign: &str, style: Style) -> Tile {
        let inked = self.blank.styled(style);
        let mut tile =
            Tile { ground: inked.not_underlined(), sign: [inked; Tile::LONGEST_SIGN], length: 0 };
        for (spot, glyph) in tile.sign.iter_mut().zip(sign.chars()) {
            *spot = spot.showing(glyph);
            tile.length += 1;
        }
        tile
    }

    /// Fills an area with a tile. The quickest way to draw a board's cell.
    #[inline]
    pub fn stamp(&mut self, area: Rect, tile: &Tile) {
        let middle = area.y + area.height.saturating_sub(1) / 2;
        for y in area.y..area.bottom() {
            let spots = self.span(area.x, y, area.width);
            let start = spots.len().saturating_sub(tile.length) / 2;
            let length = if y == middle { tile.length } else { 0 };
            for (x, spot) in spots.iter_mut().enumerate() {
                *spot =
                    tile.sign[..length].get(x.wrapping_sub(start)).copied().unwrap_or(tile.ground);
            }
        }
    }

    /// Stamps tiles of one character each, side by side.
    #[inline]
    pub fn stamp_each(&mut self, start: Position, tiles: &[Tile]) {
        for (spot, tile) in self.span(start.x, start.y, tiles.len() as u16).iter_mut().zip(tiles) {
            *spot = if tile.length == 0 { tile.ground } else { tile.sign[0] };
        }
    }

    /// Whole seconds, at the right of an area. While they run they are kept up to date without a redraw.
    pub fn seconds(&mut self, area: Rect, time: Duration, is_running: bool, style: Style) {
        let rest = self.right(area, &format!(" {:03} ", time.as_secs()), style);
        let digits = Rect {
            x: rest.right() + 1,
            width: (area.width - rest.width).saturating_sub(2),
            ..row(area, 0)
        };
        self.drawn.ticker = (is_running && !digits.is_empty()).then(|| Ticker {
            digits,
            ink: self.blank.styled(style),
            time,
        });
    }

    /// Writes from the left of the area's first row, and returns the rest of that row.
    pub fn text(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let area = row(area, 0);
        let style = style.into();
        let spots = self.span(area.x, area.y, area.width * area.height);
        let mut written = 0;
        for (spot, glyph) in spots.iter_mut().zip(text.chars()) {
            *spot = spot.styled(style).showing(glyph);
            written += 1;
        }
        Rect { x: area.x + written, width: area.width - written, ..area }
    }

    /// Writes at the right of the area's first row, and returns the rest of that row.
    pub fn right(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let rest = area.width.saturating_sub(text.chars().count() as u16);
        self.text(Rect { x: area.x + rest, width: area.width - rest, ..area }, text, style);
        Rect { width: rest, ..area }
    }

    /// Writes in the middle of the area's first row, and returns the place written to.
    pub fn centre(&mut self, area: Rect, text: &str, style: impl Into<Style>) -> Rect {
        let place = centred(row(area, 0), Size::new(text.chars().count() as u16, 1));
        self.text(place, text, style);
        place
    }

    /// A label at the left and its value at the right; the value has the first claim on space.
    pub fn pair(&mut self, area: Rect, label: &str, value: &str) {
        let rest = self.right(area, value, Style::new().fg(self.theme.text).bold());
        self.text(Rect { width: rest.width.saturating_sub(1), ..rest }, label, self.theme.dim);
    }

    /// Draws any ratatui widget. What it does not write or colour stays as it was, and so does a
    /// colour that the theme's terminals cannot show. This costs far more for each cell than `text`
    /// and `stamp`, so a board in play uses those.
    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        // An empty symbol marks the cells that the widget has not written.
        let mut scratch = Buffer::filled(area, Cell::new(""));
        widget.render(area, &mut scratch);
        let theme = self.theme;
        let shown = |colour: Color| theme.can_show(colour).then_some(colour);
        for (place, cells) in area.rows().zip(scratch.content.chunks(area.width.into())) {
            for (spot, cell) in self.span(place.x, place.y, place.width).iter_mut().zip(cells) {
                let style = Style { fg: shown(cell.fg), bg: shown(cell.bg), ..cell.style() };
                *spot = spot.styled(style);
                if let Some(glyph) = cell.symbol().chars().next() {
                    *spot = spot.showing(without_braille(glyph));
                }
            }
        }
    }

    /// Text that wraps at the area's width.
    pub fn paragraph<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        self.widget(area, Paragraph::new(text).wrap(Wrap { trim: false }));
    }

    /// A bar along the area's first row, of which a share from 0 to 1 is coloured.
    pub fn progress(&mut self, area: Rect, share: f64, colour: Color) {
        let line = row(area, 0);
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        let filled = (f64::from(line.width) * share) as usize;
        let theme = self.theme;
        let ink = |colour| Style { fg: theme.can_show(colour).then_some(colour), ..Style::new() };
        let spots = self.span(line.x, line.y, line.width * line.height);
        let (done, rest) = spots.split_at_mut(filled.min(spots.len()));
        for (spots, glyph, style) in [(done, '━', ink(colour)), (rest, '─', ink(theme.border))]
        {
            for spot in spots {
                *spot = spot.styled(style).showing(glyph);
            }
        }
    }

    /// Says where the board is, without its frame, so that a result will not cover it.
    pub fn mark_board(&mut self, area: Rect) {
        self.drawn.board = Some(area);
    }

    /// Asks for `MouseAct::Hover` for as long as each picture does.
    pub fn follow_mouse(&mut self) {
        self.drawn.follows_mouse = true;
    }

    /// Asks for `Input::Stroke` for as long as each picture does, if the terminal can give it.
    pub fn follow_strokes(&mut self) {
        self.drawn.follows_strokes = true;
    }

    /// Makes a click on the area send this input.
    pub fn button(&mut self, area: Rect, input: Input) {
        self.drawn.buttons.push((area, input));
    }

    /// Writes a clickable text, and returns the rest of the row.
    pub fn link(&mut self, area: Rect, text: &str, style: impl Into<Style>, input: Input) -> Rect {
        let rest = self.text(area, text, style);
        self.button(Rect { width: area.width.saturating_sub(rest.width), ..row(area, 0) }, input);
        rest
    }

    /// Like `link`, at the right of the row.
    pub fn right_link(
        &mut self,
        area: Rect,
        text: &str,
        style: impl Into<Style>,
        input: Input,
    ) -> Rect {
        let rest = self.right(area, text, style);
        self.button(indented(row(area, 0), rest.width), input);
        rest
    }

    /// Asks for another frame after this long at the latest.
    pub fn stale_in(&mut self, wait: Duration) {
        self.drawn.stale_in = Some(self.drawn.stale_in.map_or(wait, |known| known.min(wait)));
    }

    /// Like `stale_in`, where a retouch is enough. Each retouch has to ask again.
    pub fn retouch_in(&mut self, wait: Duration) {
        self.drawn.retouch_in = Some(self.drawn.retouch_in.map_or(wait, |known| known.min(wait)));
    }

    /// How far an animation has come, from 0 to 1; `None` when it is over or turned off.
    pub fn animate(&mut self, age: Duration, length: Duration) -> Option<f64> {
        if age >= length || !self.has_animations {
            return None;
        }
        self.stale_in(Duration::from_millis(33));
        Some(age.div_duration_f64(length))
    }
}

#[cfg(test)]
mod tests {
    use ratatui::widgets::{Axis, Block, Chart, Dataset};

    use super::*;
    use crate::term::Display;

    fn draw(theme: &'static Theme, size: Size, draw: impl FnOnce(&mut Canvas)) -> (Picture, Drawn) {
        let mut picture = Picture::new(size);
        let settings = Settings::default();
        let mut canvas = Canvas::new(&mut picture, theme, &settings);
        draw(&mut canvas);
        let drawn = canvas.drawn;
        (picture, drawn)
    }

    #[test]
    fn a_widget_is_clipped_and_leaves_alone_what_it_does_not_write() {
        let (picture, _) = draw(Theme::ALL[0], Size::new(6, 1), |canvas| {
            canvas.text(canvas.area(), "abcdef", Style::new());
            canvas.widget(Rect::new(1, 0, 90, 9), "x y");
            canvas.widget(Rect::new(50, 50, 9, 9), "lost");
        });
        assert_eq!(picture.text(), "ax yef");
        assert_eq!(picture.row(0)[1].colours(), picture.row(0)[0].colours());
    }

    #[test]
    fn a_widget_gets_only_the_colours_that_the_terminal_has() {
        let cases = [
            (Theme::ALL[0], Color::Indexed(200), Some(200)),
            (Theme::ALL[0], Color::Rgb(1, 2, 3), Some(255)),
            (Theme::CONSOLE, Color::Indexed(9), Some(9)),
            (Theme::CONSOLE, Color::Indexed(200), Some(15)),
            (Theme::ASCII, Color::Indexed(9), None),
        ];
        for (theme, colour, shown) in cases {
            let (picture, _) = draw(theme, Size::new(1, 1), |canvas| {
                canvas.widget(canvas.area(), Text::styled("x", colour));
            });
            assert_eq!(picture.row(0)[0].colours()[0], shown, "{colour} in {}", theme.name);
        }
    }

    #[test]
    fn a_chart_in_a_box_can_be_read_in_seven_bits() {
        let (picture, _) = draw(Theme::ASCII, Size::new(20, 8), |canvas| {
            let axis = || Axis::default().bounds([0.0, 2.0]).labels(["0", "2"]);
            let chart = Chart::new(vec![
                Dataset::default().marker(ratatui::symbols::Marker::Braille).data(&[(1.0, 1.0)]),
            ]);
            let chart = chart.x_axis(axis()).y_axis(axis()).block(Block::bordered());
            canvas.widget(canvas.area(), chart);
        });
        let mut bytes = Vec::new();
        Display::default().update(&picture, false, &mut bytes);
        assert!(bytes.is_ascii() && bytes.contains(&b'*') && !bytes.contains(&b'?'));
    }

    #[test]
    fn a_bar_fills_its_area_and_takes_any_share() {
        for (share, bar) in [(0.5, " ━━──"), (7.0, " ━━━━"), (-1.0, " ────"), (f64::NAN, " ────")]
        {
            let (picture, _) = draw(Theme::ASCII, Size::new(6, 1), |canvas| {
                canvas.progress(Rect::new(1, 0, 4, 1), share, Color::Reset);
            });
            assert_eq!(picture.text(), bar);
        }
    }
}
