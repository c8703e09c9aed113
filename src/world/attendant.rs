//! One stay at the host: its looks and its requests, one at a time.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::{
    edges,
    host::{Host, HostState, MOST_READS, store_away},
    messages::{Gaze, Purse, Sight, WorldAnswer, WorldEntrant, WorldRequest, WorldTrouble},
    stay::StayEnd,
};
use crate::{
    cabinet::{Refusal, world::WorldMove},
    config::Limit,
    players::PlayerId,
    store::{Hands, with_timeout},
    ui::format,
};

const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(1);
/// A move that would have to wait longer for its turn is refused.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
/// All programs together move no faster than this many of them.
const PROGRAMS_AT_FULL_PACE: u32 = 10;

/// The most moves a second of one player.
#[derive(Clone, Copy)]
pub struct WorldPaces {
    pub person: Limit,
    pub program: Limit,
}

/// Why attending to a stay has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting {
    VisitLeft,
    /// The world has to be looked for again.
    HostLost,
}

pub async fn attend(
    host: &Host,
    paces: WorldPaces,
    entrant: &WorldEntrant,
    end: &mut StayEnd,
) -> Parting {
    let attending = async {
        let attendant = Attendant::admit(host, paces, entrant, end).await?;
        Some(attendant.serve(end).await)
    };
    host.closed.run_until_cancelled(attending).await.flatten().unwrap_or(Parting::HostLost)
}

/// Dropping it takes the stay out of the world.
struct Attendant<'a> {
    host: &'a Host,
    paces: WorldPaces,
    player: PlayerId,
    hands: Hands,
    number: u64,
}

impl<'a> Attendant<'a> {
    async fn admit(
        host: &'a Host,
        paces: WorldPaces,
        entrant: &WorldEntrant,
        end: &mut StayEnd,
    ) -> Option<Self> {
        let WorldEntrant { player, hands, .. } = *entrant;
        for _ in 0..MOST_READS {
            let sweeps = host.state().residents.sweeps;
            let stored = with_timeout(host.store.holding(player)).await.ok()?;
            let mut state = host.state();
            if state.residents.sweeps != sweeps {
                continue;
            }
            state.residents.arrive(player, stored, host.world, Instant::now());
            let number = state.audience.admit(entrant.clone(), end.sight.clone());
            end.sight.send_replace(Sight { world: Some(host.world), ..Sight::default() });
            end.gaze.mark_changed();
            return Some(Self { host, paces, player, hands, number });
        }
        None
    }

    async fn serve(&self, end: &mut StayEnd) -> Parting {
        let mut trouble: Option<WorldTrouble> = None;
        loop {
            tokio::select! {
                biased;
                changed = end.gaze.changed() => if changed.is_err() { return Parting::VisitLeft },
                asked = end.requests.recv() => {
                    let Some((request, reply)) = asked else { return Parting::VisitLeft };
                    let answer = self.answer(request).await;
                    reply.send(answer.unwrap_or_else(|why| WorldAnswer::Refused(why.to_string()))).ok();
                    continue;
                }
                () = sleep(LOOK_AGAIN_AFTER), if trouble.is_some() => {}
            }
            let gaze = end.gaze.borrow_and_update().clone();
            let Some(gaze) = gaze.filter(|gaze| gaze.world == self.host.world) else { continue };
            trouble = self.look(gaze).await.err().map(|_| WorldTrouble::StoreAway);
            end.sight.send_if_modified(|sight| {
                std::mem::replace(&mut sight.trouble, trouble) != trouble
            });
        }
    }

    async fn look(&self, gaze: Gaze) -> Result<(), Refusal> {
        let looked = self.host.with_land(Gaze::surroundings(gaze.window), |state| {
            if let Some(resident) = state.residents.get(self.player)
                && resident.at.replace(gaze.cursor) != Some(gaze.cursor)
            {
                state.unsaved.note_place(self.player, gaze.cursor);
            }
            state.audience.look(self.number, gaze, &state.cache.land);
        });
        looked.await
    }

    async fn answer(&self, request: WorldRequest) -> Result<WorldAnswer, Refusal> {
        Ok(match request {
            WorldRequest::Arrive => {
                let left_at = self.host.state().residents.get(self.player).and_then(|own| own.at);
                let at = match left_at {
                    Some(left_at) => left_at,
                    None => edges::any_edge(self.host).await?,
                };
                let purse = self.purse(&mut self.host.state());
                WorldAnswer::Arrived { world: self.host.world, at, purse }
            }
            WorldRequest::Play(step) => {
                let wait = self.take_turn(&mut self.host.state())?;
                if !wait.is_zero() {
                    sleep(wait).await;
                }
                self.host.with_move_at(step.at, |state| self.play(state, &step)).await?
            }
            WorldRequest::Edge(from) => {
                WorldAnswer::Edge(edges::nearest_edge(self.host, from).await?)
            }
            WorldRequest::Save => {
                let asked_at = Instant::now();
                self.host.until_saved(|saved_until| *saved_until >= asked_at).await?;
                WorldAnswer::Saved
            }
            WorldRequest::People(from) => {
                WorldAnswer::People(self.host.state().audience.people(self.number, from))
            }
        })
    }

    fn purse(&self, state: &mut HostState) -> Purse {
        let resident = state.residents.get(self.player);
        resident.map(|own| own.purse(self.hands, Instant::now())).unwrap_or_default()
    }

    /// Counts a move against the paces, and gives how long it has to wait.
    fn take_turn(&self, state: &mut HostState) -> Result<Duration, Refusal> {
        let now = Instant::now();
        let own = &mut state.residents.get(self.player).ok_or_else(store_away)?.pacer;
        let wait = match self.hands {
            Hands::Person => own.wait(now),
            Hands::Program => own.wait(now).max(state.programs.wait(now)),
        };
        if wait > LONGEST_WAIT {
            return Err(Refusal::new("Too many moves are waiting. Try again in a few seconds."));
        }
        match self.hands {
            Hands::Person => own.charge(self.paces.person, now),
            Hands::Program => {
                own.charge(self.paces.program, now);
                let of_all = Limit(self.paces.program.0.saturating_mul(PROGRAMS_AT_FULL_PACE));
                state.programs.charge(of_all, now);
            }
        }
        Ok(wait)
    }

    fn play(&self, state: &mut HostState, step: &WorldMove) -> Result<WorldAnswer, Refusal> {
        let frozen_for = self.purse(state).frozen_for;
        if !frozen_for.is_zero() {
            let seconds = format::plural(frozen_for.as_secs_f64().ceil() as usize, "more second");
            return Err(Refusal::new(format!("You are frozen for {seconds}.")));
        }
        let deed = self.host.play(state, step, Some((self.player, self.hands)))?;
        if let Some(resident) = state.residents.get(self.player) {
            resident.credit(self.hands, &deed, Instant::now());
        }
        let plot = state.cache.land.plot(step.at);
        Ok(WorldAnswer::Played { plot, gains: deed.gains, purse: self.purse(state) })
    }
}

impl Drop for Attendant<'_> {
    fn drop(&mut self) {
        let mut state = self.host.state();
        state.audience.dismiss(self.number);
        state.residents.leave(self.player, Instant::now());
    }
}
