//! A room without its task, in which time passes only when a test says so.

mod battles;
mod matches;
mod members;
mod races;
mod upgrades;
mod watching;

use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{
    message::Ticket,
    publishing::publish,
    results::results,
    room::{Access, Room},
    *,
};
use crate::{
    cabinet::{Intent, Level, LevelId, Move, Outcome, Reading, Seat, Seed, Viewer},
    games::{
        catalogue,
        minesweeper::rules::{Cell, Layout, Turn},
    },
    players::Player,
    term::Key,
    ui::{
        Input,
        settings::{Settings, VISIBLE, WATCHABLE},
    },
};

struct Party {
    room: Room,
    players: Vec<(Player, watch::Receiver<Option<RoomView>>)>,
    solution: Vec<Move>,
    mines: Vec<Cell>,
    seed: Seed,
    now: Instant,
}

fn level(id: &str) -> Level {
    catalogue::level(&LevelId(id.into())).unwrap()
}

impl Party {
    fn new(id: &str, access: Access, count: usize) -> Self {
        let room = Room::new(RoomCode::random(), level(id), access);
        let mut party = Self {
            room,
            players: Vec::new(),
            solution: Vec::new(),
            mines: Vec::new(),
            seed: [3; 32],
            now: Instant::now(),
        };
        for _ in 0..count {
            party.join(Player::draft(None, None)).unwrap();
        }
        party
    }

    fn join(&mut self, player: Player) -> Result<(), JoinError> {
        self.join_with(player, Ticket::random())
    }

    fn join_with(&mut self, player: Player, ticket: Ticket) -> Result<(), JoinError> {
        let (view, views) = watch::channel(None);
        self.room.join(player.clone(), &ticket, view, self.now)?;
        self.players.push((player, views));
        Ok(())
    }

    fn obey(&mut self, who: usize, command: RoomCommand) -> bool {
        self.room.obey(self.players[who].0.id, command, self.now);
        self.wait(0)
    }

    /// Whether the game ended.
    fn wait(&mut self, seconds: u64) -> bool {
        self.now += Duration::from_secs(seconds);
        let has_ended = self.room.tick(self.now);
        if let Some(question) = self.room.run_bot(self.now) {
            self.room.take_answer(question.answer(), self.now);
        }
        if std::mem::take(&mut self.room.wants_board) {
            let opening = (self.room.next.deal)(self.seed).unwrap();
            if let Some(Turn::Give { mines, .. }) =
                opening.moves.first().map(|what| what.read().unwrap())
            {
                let grid =
                    "9x9/10".parse::<crate::games::minesweeper::rules::Shape>().unwrap().grid;
                self.mines = Layout::from_bits(grid, &mines).unwrap().mines().collect();
            }
            // A co-op's deal has no solution, but a race's of the same board has.
            self.solution = (level("race beginner").deal)(self.seed).unwrap().solution;
            self.room.begin(opening, self.seed, self.now);
        }
        publish(&mut self.room);
        has_ended
    }

    fn step_on_mine(&mut self, who: usize) -> bool {
        let mine = self.mines.pop().unwrap();
        self.obey(who, RoomCommand::Move(Move::of(&Turn::Open(mine))))
    }

    fn solve(&mut self, who: usize) -> bool {
        let mut has_ended = false;
        for what in self.solution.clone() {
            has_ended |= self.obey(who, RoomCommand::Move(what));
        }
        has_ended
    }

    fn board(&self, who: usize) -> Option<crate::referee::Live> {
        self.view(who).board
    }

    fn view(&self, who: usize) -> RoomView {
        self.players[who].1.borrow().clone().unwrap()
    }

    fn seat(&self, who: usize) -> MemberView {
        self.room.state().seat_of(self.players[who].0.id).unwrap().clone()
    }

    fn points(&self) -> Vec<u32> {
        self.room.state().seats.iter().map(|seat| seat.points.total).collect()
    }

    /// Has the host start a round, and waits out its countdown.
    fn start(&mut self) {
        self.obey(0, RoomCommand::Start);
        self.wait(3);
    }

    /// Makes a move that is written in the game's notation.
    fn play(&mut self, who: usize, line: &str) -> bool {
        let game = (self.room.level.start)();
        let reading = game.notation().unwrap().read(Viewer::default(), line);
        let Ok(Reading::Move(what)) = reading else { panic!("{line}") };
        self.obey(who, RoomCommand::Move(what))
    }

    /// Goes from one deadline to the next until the bot's game is over, and gives its seat.
    fn run_bot(&mut self) -> MemberView {
        loop {
            // Twice, as the room's task takes a step after the bot's answer too.
            self.wait(0);
            self.wait(0);
            let bot =
                self.room.state().seats.into_iter().find(|seat| seat.player.is_none()).unwrap();
            if !bot.is_playing() || self.room.phase == Phase::Over {
                return bot;
            }
            self.now = self.room.next_tick(self.now);
        }
    }
}
