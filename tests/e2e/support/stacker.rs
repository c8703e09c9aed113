//! Plays Blocks from the screen, in the `ascii` theme at 80x24.

const WIDTH: usize = 10;
const ROWS: usize = 21;
/// What is above this row is taken to be the piece in play.
const HIGHEST_STACK: usize = 15;

type Cells = Vec<(usize, usize)>;

/// It keeps its own copy of the stack, a row of bits each, to know when the screen has caught up.
#[derive(Clone, Default)]
pub struct Stacker {
    rows: Vec<u16>,
    pub lines: usize,
}

/// The cells that show a sign, from the bottom left of the leftmost field.
pub fn cells_showing(screen: &[String], sign: &str) -> Cells {
    let Some(wall) = screen[ROWS].find('|') else { return Vec::new() };
    let shows = |&(x, y): &(usize, usize)| {
        screen[ROWS - y].get(wall + 1 + 2 * x..).is_some_and(|rest| rest.starts_with(sign))
    };
    (0..ROWS).flat_map(|y| (0..WIDTH).map(move |x| (x, y))).filter(shows).collect()
}

fn at_origin(cells: Cells) -> Cells {
    let left = cells.iter().map(|cell| cell.0).min().unwrap();
    let bottom = cells.iter().map(|cell| cell.1).min().unwrap();
    cells.into_iter().map(|(x, y)| (x - left, y - bottom)).collect()
}

impl Stacker {
    fn is_filled(&self, (x, y): (usize, usize)) -> bool {
        self.rows.get(y).is_some_and(|row| row >> x & 1 == 1)
    }

    /// `None` until the screen shows the stack that is expected, and a new piece.
    pub fn piece_on(&self, screen: &[String]) -> Option<Cells> {
        let (piece, stack): (Cells, Cells) =
            cells_showing(screen, "[]").into_iter().partition(|&(_, y)| y >= HIGHEST_STACK);
        let is_right = |cell| stack.contains(&cell) == self.is_filled(cell);
        let has_caught_up = (0..HIGHEST_STACK).all(|y| (0..WIDTH).all(|x| is_right((x, y))));
        (has_caught_up && piece.len() == 4).then(|| at_origin(piece))
    }

    /// With what it costs.
    fn after(&self, shape: &Cells, left: usize) -> (Self, usize) {
        let hits = |&rise: &usize| shape.iter().any(|&(x, y)| self.is_filled((left + x, rise + y)));
        let rise = (0..ROWS).rev().find(hits).map_or(0, |rise| rise + 1);
        let mut rows = self.rows.clone();
        rows.resize(ROWS + 4, 0);
        for &(x, y) in shape {
            rows[rise + y] |= 1 << (left + x);
        }
        rows.retain(|row| row.count_ones() < WIDTH as u32);
        let lines = self.lines + ROWS + 4 - rows.len();
        rows.resize(ROWS + 4, 0);
        let edges = |&row: &u16| ((row << 1 | 1) ^ (row | 1 << WIDTH)).count_ones();
        let ledges = rows.windows(2).map(|pair| (pair[1] & !pair[0]).count_ones());
        let flaws = 3 * rows.iter().map(edges).sum::<u32>() + 20 * ledges.sum::<u32>();
        let height: usize = shape.iter().map(|&(_, y)| rise + y).sum();
        (Self { rows, lines }, flaws as usize + height)
    }

    /// The keys for a piece, each of which changes the screen.
    pub fn place(&mut self, mut shape: Cells) -> Vec<&'static str> {
        let mut choices = Vec::new();
        for turn in [None, Some("x"), Some("a"), Some("z")] {
            let last = WIDTH - 1 - shape.iter().map(|cell| cell.0).max().unwrap();
            for left in 0..=last {
                let (wall, back, steps) = if 2 * left <= last {
                    (",", "\x1b[C", left)
                } else {
                    (".", "\x1b[D", last - left)
                };
                let keys = turn.into_iter().chain([wall]).chain(vec![back; steps]).chain([" "]);
                choices.push((self.after(&shape, left), keys.collect::<Vec<_>>()));
            }
            shape = at_origin(shape.into_iter().map(|(x, y)| (y, 3 - x)).collect());
        }
        let ((next, _), keys) = choices.into_iter().min_by_key(|((_, cost), _)| *cost).unwrap();
        *self = next;
        keys
    }
}
