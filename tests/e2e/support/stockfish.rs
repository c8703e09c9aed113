//! Debian's Stockfish, over UCI.

use std::{
    io::{BufRead, BufReader, Read, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

pub struct Stockfish {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Stockfish {
    pub fn start() -> Self {
        let mut command = Command::new("/usr/games/stockfish");
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.expect("this needs Debian's package stockfish");
        let output = BufReader::new(process.stdout.take().unwrap());
        Self { process, output }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// All that it says, up to the line with its best move.
    pub fn go(&mut self, position: &str, limit: &str) -> Vec<String> {
        self.send(&format!("position {position}\ngo {limit}"));
        let mut lines = Vec::new();
        for line in self.output.by_ref().lines() {
            lines.push(line.unwrap());
            if lines[lines.len() - 1].starts_with("bestmove") {
                return lines;
            }
        }
        panic!("Stockfish has stopped");
    }
}

impl Drop for Stockfish {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
