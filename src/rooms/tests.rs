use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{room::Room, *};
use crate::{
    cabinet::{Intent, Level, LevelId, Move, Outcome, Seat, Sharing},
    games::{
        catalogue,
        minesweeper::rules::{Cell, Layout, Turn},
    },
    players::Player,
    term::Key,
    ui::{Input, settings::Settings},
};

struct Party {
    room: Room,
    players: Vec<(Player, watch::Receiver<Option<RoomView>>)>,
    solution: Vec<Move>,
    mines: Vec<Cell>,
    now: Instant,
}

impl Party {
    fn new(command: &str, is_public: bool, count: usize) -> Self {
        let level = catalogue::level(&LevelId(format!("{command} beginner"))).unwrap();
        Self::at(level, is_public, count)
    }

    fn at(level: Level, is_public: bool, count: usize) -> Self {
        let room = Room::new(RoomCode::random(), level, is_public);
        let mut party = Self {
            room,
            players: Vec::new(),
            solution: Vec::new(),
            mines: Vec::new(),
            now: Instant::now(),
        };
        for _ in 0..count {
            party.join(Player::draft(None, None)).unwrap();
        }
        party
    }

    fn join(&mut self, player: Player) -> Result<(), JoinError> {
        let (view, views) = watch::channel(None);
        self.room.join(player.clone(), view, self.now).map(|()| self.players.push((player, views)))
    }

    fn obey(&mut self, who: usize, command: RoomCommand) -> bool {
        self.room.obey(self.players[who].0.id, command, self.now);
        self.wait(0)
    }

    /// Whether the game ended.
    fn wait(&mut self, seconds: u64) -> bool {
        self.now += Duration::from_secs(seconds);
        let has_ended = self.room.tick(self.now);
        if std::mem::take(&mut self.room.wants_board) {
            let opening = (self.room.level.deal)([3; 32]).unwrap();
            if let Some(Turn::Give { mines, .. }) =
                opening.moves.first().map(|what| what.read().unwrap())
            {
                let grid =
                    "9x9/10".parse::<crate::games::minesweeper::rules::Shape>().unwrap().grid;
                self.mines = Layout::from_bits(grid, &mines).unwrap().mines().collect();
            }
            self.solution.clone_from(&opening.solution);
            self.room.begin(opening, [3; 32], self.now);
        }
        self.room.publish();
        has_ended
    }

    fn step_on_mine(&mut self, who: usize) -> bool {
        let mine = self.mines.pop().unwrap();
        self.obey(who, RoomCommand::Move(Move::of(&Turn::Open(mine))))
    }

    fn solve(&mut self, who: usize) -> bool {
        self.solution
            .clone()
            .into_iter()
            .filter(|what| self.obey(who, RoomCommand::Move(what.clone())))
            .count()
            > 0
    }

    fn board(&self, who: usize) -> Option<crate::referee::Live> {
        self.players[who].1.borrow().as_ref().unwrap().board.clone()
    }
}

#[test]
fn a_race_counts_down_freezes_on_a_mine_and_places_by_time() {
    let mut party = Party::new("race", false, 2);
    party.obey(1, RoomCommand::Start);
    assert_eq!(party.room.phase, Phase::Waiting { starts_at: None });
    party.obey(0, RoomCommand::Start);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Begun));
    assert!(!party.solve(0) && party.board(0).is_none());
    party.wait(3);
    assert_ne!(party.board(0).unwrap().id, party.board(1).unwrap().id);

    party.step_on_mine(0);
    party.wait(9);
    assert!(!party.solve(0) && !party.solve(1));
    party.wait(1);
    assert!(party.solve(0));
    let state = party.room.state();
    let result = |seat: &MemberView| (state.place(seat), seat.finished_in.unwrap().as_secs());
    assert_eq!(state.seats.iter().map(result).collect::<Vec<_>>(), [(2, 10), (1, 9)]);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Finished));

    party.obey(0, RoomCommand::Start);
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn a_public_race_starts_and_ends_by_itself_and_its_rematch_needs_everybody() {
    let mut party = Party::new("race", true, 2);
    for seconds in [0, 10, 3] {
        party.wait(seconds);
    }
    assert!(party.room.state().is_rated() && !party.solve(0));
    assert!(!party.wait(179) && party.wait(1));

    party.obey(0, RoomCommand::Start);
    assert_eq!(party.room.phase, Phase::Over);
    party.obey(1, RoomCommand::Start);
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn the_bot_is_labelled_unrated_and_keeps_its_pace() {
    let mut party = Party::new("race", true, 1);
    party.obey(0, RoomCommand::Start);
    assert!(party.room.seeking().is_some());
    party.obey(0, RoomCommand::Bot(Some(0)));
    party.obey(0, RoomCommand::Start);
    for _ in 0..party.solution.len() * 5 / 2 + 5 {
        assert!(!party.wait(1));
    }
    let bot = &party.room.state().seats[1];
    assert_eq!((&*bot.name, party.room.state().is_rated()), ("[bot] gentle", false));
    assert_eq!(bot.finished_in.unwrap().as_secs(), (party.solution.len() as u64 * 5).div_ceil(2));
}

#[test]
fn a_room_outlives_its_maker_holds_a_dropped_seat_and_expires() {
    let mut party = Party::new("coop", false, MOST_MEMBERS);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    let (maker, _) = party.players.remove(0);
    party.wait(0);
    assert_eq!(
        (party.room.seated()[0], party.room.state().host),
        (maker.id, Some(party.players[0].0.id))
    );
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    party.join(maker).unwrap();
    party.obey(MOST_MEMBERS - 1, RoomCommand::Start);

    party.players.clear();
    party.wait(299);
    assert!(!party.room.is_abandoned(party.now));
    party.wait(2);
    assert!(party.room.is_abandoned(party.now));
}

#[test]
fn a_coop_has_three_lives_and_two_flags_on_a_cell_leave_it_flagged() {
    let mut party = Party::new("coop", false, 1);
    party.obey(0, RoomCommand::Start);
    party.join(Player::draft(None, None)).unwrap();
    let flagged = party.mines[0];
    for who in 0..2 {
        party.obey(who, RoomCommand::Move(Move::of(&Turn::Flag(flagged))));
    }
    party.obey(0, RoomCommand::Move(Move::of(&Turn::Open(flagged))));
    assert_eq!(
        [party.step_on_mine(0), party.step_on_mine(1), party.step_on_mine(0)],
        [false, false, true]
    );
}

#[test]
fn codes_ignore_case_and_avoid_look_alikes() {
    for code in (0..200).map(|_| RoomCode::random()) {
        assert_eq!(code.to_string().to_lowercase().parse(), Ok(code));
        assert!(!code.to_string().contains(['0', 'O', '1', 'I', 'L']));
    }
}

#[test]
fn a_real_time_race_ticks_from_one_seed_and_a_loss_is_no_finish() {
    let alone = catalogue::LEVELS.iter().find(|level| level.is_real_time).unwrap().clone();
    let level = Level { room: Some(Sharing::Race { penalty: None }), ..alone };
    let start = (level.start)().input(Seat::First, &Input::Key(Key::Enter), &Settings::default());
    let Intent::Move(start) = start else { panic!() };
    let mut party = Party::at(level, false, 2);
    party.obey(0, RoomCommand::Start);
    party.wait(3);
    let log = |party: &Party, who: usize| {
        party.room.members[who].play.as_ref().unwrap().play.log().to_vec()
    };
    assert!(!log(&party, 0).is_empty() && log(&party, 0) == log(&party, 1));

    party.obey(0, RoomCommand::Move(start));
    assert!(party.room.next_tick(party.now) < party.now + Duration::from_millis(500));
    assert!((0..40).all(|_| !party.wait(1)));
    let state = party.room.state();
    let loser = &state.seats[0];
    assert!(loser.is_out && loser.finished_in.is_none());
    assert_eq!(state.outcome_of_race(loser), Outcome::Lost);
}
