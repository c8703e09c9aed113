//! Small files in each format, of a game on one board.

const WIDTH: u8 = 5;
const HEIGHT: u8 = 2;
/// The board is `*.*..` over `.....`.
const MINES: [[u8; 2]; 2] = [[0, 0], [2, 0]];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Won,
    Lost,
    GivenUp,
}

#[derive(Clone, Copy)]
pub struct Game {
    /// Each is an event's name and a cell's x and y. They are `STEP` apart.
    pub events: &'static str,
    pub end: End,
    pub question_marks: bool,
    pub mode: u8,
}

/// Milliseconds: too many for one byte, and no whole hundredths.
pub const STEP: u32 = 303;

struct Event {
    /// From the first left release, and 0 before it.
    millis: u32,
    name: &'static str,
    cell: [u8; 2],
}

impl Event {
    fn pixel(&self, square_size: u8) -> [i16; 2] {
        self.cell.map(|squares| (i16::from(squares) + 1) * i16::from(square_size) - 1)
    }

    /// As RMV and EVF number it.
    fn code(&self) -> u8 {
        let names = ["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l_", "r_", "m_"];
        1 + names.iter().position(|&name| name == self.name).unwrap() as u8
    }
}

fn u24(number: u32) -> [u8; 3] {
    number.to_be_bytes()[1..].try_into().unwrap()
}

impl Game {
    fn events(self) -> Vec<Event> {
        let start = self.events.split(' ').position(|word| word.starts_with("lr")).unwrap();
        let event = |(index, word): (usize, &'static str)| Event {
            millis: STEP * index.saturating_sub(start) as u32,
            name: &word[..2],
            cell: [word.as_bytes()[2] - b'0', word.as_bytes()[3] - b'0'],
        };
        self.events.split(' ').enumerate().map(event).collect()
    }

    pub fn millis(self) -> u32 {
        self.events().last().unwrap().millis
    }

    /// Version 0 is FreeSweeper.
    pub fn avf(self, version: u8) -> Vec<u8> {
        let mut file = vec![version, 30, 1, 12, 31, 6, WIDTH - 1, HEIGHT - 1, 0, 2];
        file.extend(MINES.iter().flat_map(|[x, y]| [y + 1, x + 1]));
        file.extend(b"\x08\x11\x07[\x0b");
        file.push(if self.question_marks { 17 } else { 127 });
        file.extend(
            b"9[3|W5H2M2|3.9.2025.17:00:08:666|3.17:00:14:081|B4T6,42]\x0c\x03\x05\x09\x03",
        );
        for event in self.events() {
            let code = match event.name {
                "sc" => 11,
                "sr" => 21,
                _ => [1, 3, 5, 9, 17, 33, 65][usize::from(event.code()) - 1],
            };
            let [x, y] = event.pixel(16).map(i16::to_be_bytes);
            let seconds = (1 + event.millis / 1000) as u8;
            let hundredths = (event.millis % 1000 / 10) as u8;
            file.extend([code, x[0], seconds, x[1], hundredths, y[0], 0, y[1]]);
        }
        file.extend(b"\x01\0\0\0\0\0\0\0\rcs=");
        if version == 0 {
            file.extend(self.events().iter().map(|event| 0x30 | (event.millis % 10) as u8));
        }
        file.extend(b"0123456789abcdef\rJo\r");
        file
    }

    pub fn rmv(self, version: u8) -> Vec<u8> {
        let events = self.events();
        let flags: Vec<_> = events.iter().filter(|event| event.name == "pf").collect();
        let mut properties = vec![self.question_marks.into(), 0, self.mode, 3];
        let (square_size, corner) = if version == 1 { (16, [12, 56]) } else { (24, [0, 0]) };
        let flags_length = if flags.is_empty() { 0 } else { 2 + 2 * flags.len() as u8 };
        let mut file = vec![b'*', b'r', b'm', b'v', 0, version];
        if version == 1 {
            file.extend([0, 0, 0, 0, 0, 3, 0, 2, 0, 5, 0, 12, 0, flags_length, 0, 4]);
            file.extend(b"\0\0\0\0\0\x02\n#\n");
        } else {
            // The last is one that a later release might add.
            properties.extend([4, 0, square_size, 99]);
            file.extend([1, 5, 0, 0, 0, 0, 0, 2, 0, 5, 0, 12, 0, flags_length, 0, 8, 0, 10]);
            file.extend(b"\0\0\0\0\0\x02");
        }
        file.extend(b"V.\0\x01\x02Jo");
        file.extend([0, 0, 0, 0, WIDTH, HEIGHT, 0, 2]);
        file.extend(MINES.as_flattened());
        if !flags.is_empty() {
            file.extend([0, flags.len() as u8]);
            file.extend(flags.iter().flat_map(|flag| flag.cell));
        }
        file.extend(properties);
        if version == 2 {
            file.extend(b"\0\x01\x04skin\x02\0\xff");
        }
        for event in events.iter().skip_while(|event| event.name != "lr") {
            let [x, y] = event.pixel(square_size);
            file.push(event.code());
            file.extend(u24(event.millis));
            file.push(0);
            file.extend((x + corner[0]).to_be_bytes());
            file.extend((y + corner[1]).to_be_bytes());
            file.extend([9, event.cell[0], event.cell[1]]);
            file.extend(if version == 1 { &[0, 1, 2, 3, 4][..] } else { &[28, 1, 0xf1] });
        }
        file.push(match self.end {
            End::Lost => 15,
            End::Won => 16,
            End::GivenUp => 17,
        });
        file.extend(u24(self.millis()));
        file.extend(b"cs");
        file
    }

    /// Its clock starts with the first event, so the first open comes later than 0.
    pub fn evf(self, version: u8) -> Vec<u8> {
        const SQUARE_SIZE: u8 = 40;
        let won = if self.end == End::Won { 0xe0 } else { 0 };
        let mut file = vec![version, won | if version == 4 { 0x08 } else { 0 }];
        if version >= 3 {
            file.push(if self.question_marks { 0xe0 } else { 0x60 });
        }
        file.extend([HEIGHT, WIDTH, 0, 2, SQUARE_SIZE, 0, self.mode, 0, 4]);
        if version >= 4 {
            file.extend(self.millis().to_be_bytes());
            file.extend(b"XX");
            file.extend([0; 16]);
            file.extend(b"Arbiter\0Meta\0gbk\0Jo\0\0\0\0\x02\0\xff");
        } else {
            file.extend(u24(self.millis()));
            file.extend(b"Meta\0Jo\0\0\x001\x002\0XX\0");
            file.extend(if version >= 2 { &b"device\0"[..] } else { b"" });
        }
        file.extend([0b1010_0000, 0]);
        if version >= 4 {
            file.extend(b"\0\x01pace\0");
        }
        let mut last = [0, 0];
        for (index, event) in (0..).zip(self.events()) {
            let [x, y] = event.pixel(SQUARE_SIZE);
            if version >= 4 {
                // A pause, a cell, a number, a string and a state share the step with the event.
                file.extend([255, 1, 0, 110, 10, 1, 1]);
                file.extend(b"\xc8\x0a\x27\x10\0\0\0\0\0\0\0\0\xc9\x0a\x27\x10ok\0\x5c\x0a");
                file.extend([event.code(), 7]);
                file.extend([x - last[0], y - last[1]].map(i16::to_be_bytes).as_flattened());
                last = [x, y];
            } else {
                file.push(event.code());
                file.extend(u24(index * STEP));
                file.extend([x, y].map(i16::to_be_bytes).as_flattened());
            }
        }
        file.extend(if version >= 4 { &[0, 0, 0][..] } else { &[255] });
        file
    }

    /// In every version of every format, each with the start of its errors.
    pub fn files(self) -> Vec<(&'static str, Vec<u8>)> {
        let avf = [0, 35, 52].map(|version| ("as an AVF replay, ", self.avf(version)));
        let rmv = [1, 2].map(|version| ("as an RMV replay, ", self.rmv(version)));
        let evf = [0, 1, 2, 3, 4].map(|version| ("as an EVF replay, ", self.evf(version)));
        [&avf[..], &rmv, &evf].concat()
    }
}
