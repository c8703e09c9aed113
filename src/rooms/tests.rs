use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{
    message::Ticket,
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

#[test]
fn a_race_counts_down_freezes_on_a_mine_and_places_by_time() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.obey(1, RoomCommand::Start);
    assert_eq!(party.room.phase, Phase::Waiting { starts_at: None });
    party.obey(0, RoomCommand::Start);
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

    party.obey(0, RoomCommand::Start);
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn a_public_race_starts_and_ends_by_itself_and_its_rematch_needs_everybody() {
    let mut party = Party::new("race beginner", Access::Quick, 2);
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
    let mut party = Party::new("race beginner", Access::Quick, 1);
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
    let mut party = Party::new("coop beginner", Access::Private, MOST_MEMBERS);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    let (maker, _) = party.players.remove(0);
    party.wait(0);
    assert_eq!(
        (party.room.seated(party.now)[0], party.room.state().host),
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
    let mut party = Party::new("coop beginner", Access::Private, 1);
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
    let state = party.room.state();
    let losses = state.remarks().iter().filter(|remark| remark.kind == RemarkKind::LostLife);
    let losers: Vec<_> = losses.map(|remark| remark.from).collect();
    assert_eq!(losers, [party.players[1].0.id, party.players[0].0.id]);
    assert_eq!((party.seat(0).mishaps, party.seat(1).mishaps), (2, 1));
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
    let level = level("snake-race");
    let start = (level.start)().input(Seat::First, &Input::Key(Key::Enter), &Settings::default());
    let Intent::Move(start) = start else { panic!() };
    let mut party = Party::new(&level.id.0, Access::Private, 2);
    party.obey(0, RoomCommand::Start);
    party.wait(3);
    let log = |party: &Party, who: usize| {
        party.room.play_of(&party.room.members.all[who]).unwrap().log().to_vec()
    };
    assert!(!log(&party, 0).is_empty() && log(&party, 0) == log(&party, 1));

    party.obey(0, RoomCommand::Move(start));
    assert!(party.room.next_tick(party.now) < party.now + Duration::from_millis(500));
    assert!((0..40).all(|_| !party.wait(1)));
    let state = party.room.state();
    let loser = &state.seats[0];
    assert!(loser.is_out && loser.finished_in.is_none());
    assert_eq!(state.outcome(loser), Outcome::Lost);
    // The other has never moved, and must not hold the room for half an hour.
    assert!(state.last_call().is_some() && party.wait(180));
}

#[test]
fn a_latecomer_sees_no_board_of_this_race_and_plays_the_next_round() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    party.join(Player::draft(None, None)).unwrap();
    party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
    assert!(party.board(2).is_none() && party.view(2).watched.is_none());
    assert!(!party.solve(2) && !party.solve(1) && party.solve(0));
    assert_eq!(results(&party.room, party.now).games.len(), 2);
    assert_eq!(party.seat(2).points.gain(0), None);

    party.obey(0, RoomCommand::Pick(level("coop beginner").id));
    party.start();
    assert!(party.solve(2) && party.room.level.is_coop());
    assert_eq!(party.points(), [5, 5, 3]);
}

#[test]
fn only_a_racer_who_has_finished_is_shown_a_rivals_board() {
    let mut party = Party::new("race beginner", Access::Private, 3);
    let shy = party.room.members.all[2].player.as_mut().unwrap();
    shy.settings.set(WATCHABLE, "off");
    party.start();
    let watch = |party: &mut Party, whom: usize| {
        party.obey(0, RoomCommand::Watch(Some(party.seat(whom).number)));
        party.view(0).watched.map(|live| live.id)
    };
    assert_eq!(watch(&mut party, 1), None);
    party.solve(0);
    assert_eq!(watch(&mut party, 1), party.board(1).map(|live| live.id));
    assert!(party.view(0).watched.unwrap().revealed_at.is_none());
    assert_eq!(watch(&mut party, 2), None);
}

#[test]
fn giving_up_shows_no_board_of_a_rated_race() {
    for (access, is_shown) in [(Access::Private, true), (Access::Quick, false)] {
        let mut party = Party::new("race beginner", access, 3);
        party.start();
        party.obey(2, RoomCommand::GiveUp);
        party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
        assert!(party.seat(2).is_out);
        assert_eq!(party.view(2).watched.is_some(), is_shown);
    }
}

#[test]
fn a_match_is_not_shown_through_the_opponent_of_somebody_who_is_hidden() {
    for (visible, is_shown) in [("on", true), ("off", false)] {
        let mut party = Party::new("four", Access::Private, 2);
        party.room.members.all[1].player.as_mut().unwrap().settings.set(VISIBLE, visible);
        party.start();
        party.join(Player::draft(None, None)).unwrap();
        party.obey(2, RoomCommand::Watch(Some(party.seat(0).number)));
        assert_eq!(party.view(2).watched.is_some(), is_shown);
    }
}

#[test]
fn a_racer_who_leaves_a_full_room_keeps_their_seat_until_they_have_their_result() {
    let mut party = Party::new("race beginner", Access::Private, 16);
    party.start();
    party.obey(15, RoomCommand::Leave);
    assert_eq!(party.join(Player::draft(None, None)), Err(JoinError::Full));
    party.solve(0);
    assert!(party.wait(200));
    assert_eq!(results(&party.room, party.now).games.len(), 16);
    party.join(Player::draft(None, None)).unwrap();
}

#[test]
fn a_round_starts_when_all_are_ready_or_the_host_says_so() {
    let mut party = Party::new("race beginner", Access::Private, 3);
    party.obey(0, RoomCommand::Ready(true));
    party.obey(1, RoomCommand::Start);
    party.obey(1, RoomCommand::Pick(level("four").id));
    assert!(party.room.level.is_race() && party.seat(1).is_ready);
    party.obey(0, RoomCommand::Pick(level("snake").id));
    party.obey(0, RoomCommand::Pick(level("2048-race").id));
    assert_eq!(party.room.level.id.0, "2048-race");
    assert!(!party.seat(1).is_ready);
    for who in 0..3 {
        assert!(party.room.phase.is_between_rounds());
        party.obey(who, RoomCommand::Ready(true));
    }
    assert!(matches!(party.room.phase, Phase::Countdown { .. }));
}

#[test]
fn the_host_calls_time_only_once_their_own_race_is_over() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    party.obey(0, RoomCommand::CallTime);
    assert_eq!(party.room.state().last_call(), None);
    party.solve(0);
    party.obey(1, RoomCommand::CallTime);
    assert_eq!(party.room.state().last_call(), Some(party.now + Duration::from_secs(180)));
    party.obey(0, RoomCommand::CallTime);
    assert!(!party.wait(14) && party.wait(1));
    assert_eq!(party.points(), [5, 0]);
}

#[test]
fn giving_up_while_ahead_does_not_win_a_race() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    for (who, moves) in [(0, 4), (1, 1)] {
        let steps = party.solution[..moves].to_vec();
        for step in steps {
            party.obey(who, RoomCommand::Move(step));
        }
    }
    party.wait(1);
    assert!(party.seat(0).share > party.seat(1).share);
    party.obey(0, RoomCommand::GiveUp);
    party.obey(0, RoomCommand::CallTime);
    assert!(party.wait(15));
    assert_eq!(party.points(), [1, 5]);
}

#[test]
fn somebody_who_leaves_and_comes_back_finds_their_points() {
    let mut party = Party::new("coop beginner", Access::Private, 2);
    party.start();
    party.solve(1);
    party.obey(1, RoomCommand::Leave);
    party.start();
    assert_eq!(party.points(), [0]);
    party.join(party.players[1].0.clone()).unwrap();
    assert_eq!(party.points(), [0, 3]);
}

#[test]
fn matches_pair_everybody_with_the_bot_for_the_one_left_over() {
    let mut party = Party::new("four", Access::Private, 3);
    party.start();
    let rivals = [0, 1, 2].map(|who| party.seat(who).pairing.unwrap().rival);
    assert_eq!(rivals, ["[bot] steady".into(), party.seat(2).name, party.seat(1).name]);
    party.play(2, "1");
    assert_eq!(party.board(2).unwrap().length(), 0);
    for (who, column) in [1, 2].into_iter().cycle().zip("1212121".chars()) {
        assert!(!party.play(who, &column.to_string()));
    }
    party.play(0, "4");
    party.wait(1);
    assert_eq!(party.board(0).unwrap().length(), 2);

    // The host's clock runs out.
    assert!(!party.wait(170) && party.wait(20));
    assert_eq!(party.points(), [1, 5, 1, 5]);
    let stored = results(&party.room, party.now);
    let outcomes: Vec<_> = stored.games.iter().map(|(_, game, _)| game.summary.outcome).collect();
    assert_eq!(outcomes, [Outcome::Lost, Outcome::Won, Outcome::Lost]);
    assert!(stored.places.is_none() && stored.games[1].1.leaderboards.is_empty());
}

#[test]
fn each_pair_of_a_round_has_a_deal_of_its_own() {
    let mut party = Party::new("flags", Access::Private, 4);
    party.start();
    let [first, other_pair, _, rival] = [0, 1, 2, 3].map(|who| {
        let sent = crate::referee::Dispatch::of(&party.board(who).unwrap(), None);
        serde_json::to_value(sent).unwrap()["entries"].take()
    });
    assert_eq!(first, rival);
    assert_ne!(first, other_pair);
}

#[test]
fn the_bot_finishes_most_races_that_it_has_no_solution_for() {
    for id in ["snake-race", "2048-race"] {
        let [gentle, expert] = [0, bot_paces(&level(id)).len() - 1].map(|pace| {
            let finish = |seed: u8| {
                let mut party = Party::new(id, Access::Private, 1);
                party.seed = [seed; 32];
                party.obey(0, RoomCommand::Bot(Some(pace)));
                party.start();
                party.run_bot().finished_in
            };
            let times: Vec<Duration> = (0..8).filter_map(finish).collect();
            assert!(times.len() > 4, "{id}");
            times.iter().sum::<Duration>() / times.len() as u32
        });
        assert!(
            expert.as_secs() > 25 && gentle > expert.mul_f64(1.3),
            "{id} {gentle:?} {expert:?}"
        );
    }
}

#[test]
fn cheers_are_rationed_and_pings_need_a_shared_board() {
    let mut party = Party::new("race beginner", Access::Private, 2);
    party.start();
    party.obey(0, RoomCommand::Ping(3));
    for cheer in Cheer::ALL {
        party.obey(1, RoomCommand::Cheer(cheer));
    }
    let kinds = |party: &Party| -> Vec<_> {
        party.view(0).state.remarks().iter().map(|remark| (remark.from, remark.kind)).collect()
    };
    assert_eq!(kinds(&party), [(party.players[1].0.id, RemarkKind::Cheer(Cheer::ALL[0]))]);
    party.wait(5);
    assert_eq!(kinds(&party), []);
}

#[test]
fn a_member_on_an_earlier_release_is_given_nothing_that_it_cannot_show() {
    let old = Ticket { knows_parties: false, ..Ticket::random() };
    let mut party = Party::new("race beginner", Access::Private, 1);
    party.join_with(Player::draft(None, None), old.clone()).unwrap();
    party.obey(0, RoomCommand::Pick(level("four").id));
    party.start();
    assert!(party.room.level.is_race());
    assert_eq!(party.join_with(Player::draft(None, None), old), Err(JoinError::Begun));
}

#[test]
fn a_block_keeps_a_newcomer_from_the_host_and_from_anybody_in_a_quick_race() {
    let refused = Err(JoinError::Unknown);
    for (access, with_a_guest) in
        [(Access::Private, Ok(())), (Access::Listed, Ok(())), (Access::Quick, refused)]
    {
        let mut party = Party::new("race beginner", access, 2);
        let [host, guest] = [0, 1].map(|who| party.players[who].0.clone());
        let apart_from = |other: &Player| Ticket { barred: vec![other.id], ..Ticket::random() };
        assert_eq!(party.join_with(Player::draft(None, None), apart_from(&host)), refused);
        assert_eq!(party.join_with(Player::draft(None, None), apart_from(&guest)), with_a_guest);
        // A seat that is held already stays theirs.
        assert_eq!(party.join_with(guest, apart_from(&host)), Ok(()));
    }
}

#[test]
fn a_rooms_state_keeps_the_names_that_released_nodes_use() {
    let released = serde_json::json!({
        "code": [80, 51, 75, 55, 84], "is_public": true, "phase": "Over", "host": 7, "bot": null,
        "trouble": null, "fault": null,
        "seats": [{
            "player": 7, "name": "mika", "is_present": true, "share": 1.0, "cursor": null,
            "frozen_until": null, "finished_in": null, "rating": null, "wants_rematch": true,
        }],
    });
    let state: RoomState = serde_json::from_value(released.clone()).unwrap();
    assert!(state.party.is_none() && state.is_rated() && state.seats[0].is_ready);
    let written = serde_json::to_value(&state).unwrap();
    for (old, new) in [(&released, &written), (&released["seats"][0], &written["seats"][0])] {
        for (name, value) in old.as_object().unwrap().iter().filter(|(name, _)| *name != "seats") {
            assert_eq!(new.get(name), Some(value), "{name}");
        }
    }
}

mod battles;
