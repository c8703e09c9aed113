//! Playing Minesweeper from what the `ascii` theme shows, as a script would.

use super::{Terminal, tool};

#[derive(Clone, Copy)]
pub struct Board {
    left: usize,
    top: usize,
    width: usize,
    height: usize,
    mines: usize,
}

impl Board {
    pub const BEGINNER: (usize, usize, usize) = (9, 9, 10);
    /// Also the shape of the daily.
    pub const INTERMEDIATE: (usize, usize, usize) = (16, 16, 40);
    pub const EXPERT: (usize, usize, usize) = (30, 16, 99);

    /// Finds a board on which nothing has been opened yet.
    pub async fn find(
        terminal: &mut Terminal,
        (width, height, mines): (usize, usize, usize),
    ) -> Self {
        let is_untouched = |board: &Self, terminal: &Terminal| {
            board.signs(terminal).concat().chars().all(|sign| ".+".contains(sign))
        };
        let board = |terminal: &Terminal| {
            let (left, top) = terminal.find(&". ".repeat(width - 1))?;
            Some(Self { left, top, width, height, mines })
                .filter(|board| is_untouched(board, terminal))
        };
        terminal.until("a new board", board).await
    }

    pub fn signs(self, terminal: &Terminal) -> Vec<String> {
        let row = |line: &String| {
            format!("{line:999}").chars().skip(self.left).step_by(2).take(self.width).collect()
        };
        terminal.lines().iter().skip(self.top).take(self.height).map(row).collect()
    }

    pub async fn agree(self, terminal: &mut Terminal, signs: &[String]) {
        terminal
            .until("the same board", |terminal| (self.signs(terminal) == signs).then_some(()))
            .await;
    }

    pub fn sign(self, terminal: &Terminal, (x, y): (usize, usize)) -> char {
        self.signs(terminal)[y].as_bytes()[x].into()
    }

    pub fn place(self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.left + 2 * x, self.top + y)
    }

    /// Clicks a cell, and waits for it to change.
    pub async fn click(self, terminal: &mut Terminal, button: u8, cell: (usize, usize)) {
        let before = self.sign(terminal, cell);
        terminal.click(button, self.place(cell)).await;
        terminal
            .until("the cell change", |terminal| {
                (self.sign(terminal, cell) != before).then_some(())
            })
            .await;
    }

    /// False if the cell turns out to be open.
    pub async fn try_to_flag(self, terminal: &mut Terminal, cell: (usize, usize)) -> bool {
        terminal.click(2, self.place(cell)).await;
        let sign =
            |terminal: &Terminal| Some(self.sign(terminal, cell)).filter(|&sign| sign != '.');
        terminal.until("a flag or a number", sign).await == '#'
    }

    /// The hidden cells with these odds.
    pub fn cells(
        self,
        terminal: &Terminal,
        is_wanted: impl Fn(f64) -> bool,
    ) -> Vec<(usize, usize)> {
        let position = self.signs(terminal).join("\n").replace(' ', "0").replace(['X', '+'], ".");
        let odds =
            tool(&format!("odds - --mines {} --json", self.mines), position.as_bytes()).json();
        let all = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        all.filter(|&(x, y)| odds["odds"][y][x].as_f64().is_some_and(&is_wanted)).collect()
    }

    /// Opens the given cell or the middle one, unless the game has begun.
    pub async fn begin(self, terminal: &mut Terminal) {
        let signs = self.signs(terminal).concat();
        if signs.chars().all(|sign| ".+#".contains(sign)) {
            let start = signs.find('+').map(|at| (at % self.width, at / self.width));
            self.click(terminal, 0, start.unwrap_or((self.width / 2, self.height / 2))).await;
        }
    }

    /// Opens certain cells for as long as there are any.
    pub async fn clear(self, terminal: &mut Terminal) {
        self.begin(terminal).await;
        loop {
            let safe = self.cells(terminal, |odds| odds == 0.0);
            if safe.is_empty() {
                return;
            }
            for cell in safe {
                if self.sign(terminal, cell) == '.' {
                    self.click(terminal, 0, cell).await;
                }
            }
        }
    }

    /// The board must be one that needs no guess.
    pub async fn win(self, terminal: &mut Terminal) {
        self.clear(terminal).await;
        terminal.see("You win").await;
    }

    /// Opens the likeliest mines until one goes off.
    pub async fn blow_up(self, terminal: &mut Terminal) {
        self.begin(terminal).await;
        let blown = |terminal: &Terminal| self.signs(terminal).concat().matches('X').count();
        let before = blown(terminal);
        while blown(terminal) == before {
            let mut mines = [0.999, 0.3, 0.0]
                .into_iter()
                .flat_map(|least| self.cells(terminal, |odds| odds > least));
            let mine = mines.find(|&cell| self.sign(terminal, cell) == '.').unwrap();
            self.click(terminal, 0, mine).await;
        }
    }
}
