//! One stay at the host: its looks and its requests, one at a time.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::{
    edges,
    host::{Host, HostState, MOST_READS, store_away},
    messages::{
        Medium, Sight, Viewpoint, WorldAnswer, WorldEntrant, WorldRequest, WorldScore, WorldTrouble,
    },
    stay::{AskedOfWorld, StayEnd},
};
use crate::{
    cabinet::{Refusal, world::WorldMove},
    config::Limit,
    players::PlayerId,
    store::with_timeout,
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
    pub on_screen: Limit,
    /// Also for plain text, since a script can read that too, and no person types faster.
    pub in_text: Limit,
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

fn too_many() -> Refusal {
    Refusal::new("Too many moves are waiting. Try again in a few seconds.")
}

/// Dropping it takes the stay out of the world.
struct Attendant<'a> {
    host: &'a Host,
    paces: WorldPaces,
    player: PlayerId,
    medium: Medium,
    number: u64,
}

impl<'a> Attendant<'a> {
    async fn admit(
        host: &'a Host,
        paces: WorldPaces,
        entrant: &WorldEntrant,
        end: &mut StayEnd,
    ) -> Option<Self> {
        let WorldEntrant { player, medium, .. } = *entrant;
        for _ in 0..MOST_READS {
            let sweeps = host.state().residents.sweeps;
            let stored = with_timeout(host.store.holding(player)).await.ok()?;
            let mut state = host.state();
            if state.residents.sweeps != sweeps {
                continue;
            }
            state.residents.arrive(player, stored, host.world, Instant::now());
            let number = state.audience.admit(entrant.clone(), end.sight.clone());
            end.sight.send_replace(Sight {
                world: Some(host.world),
                admission: rand::random(),
                ..Sight::default()
            });
            end.viewpoint.mark_changed();
            return Some(Self { host, paces, player, medium, number });
        }
        None
    }

    async fn serve(&self, end: &mut StayEnd) -> Parting {
        let mut trouble: Option<WorldTrouble> = None;
        loop {
            tokio::select! {
                biased;
                changed = end.viewpoint.changed() => if changed.is_err() { return Parting::VisitLeft },
                asked = end.requests.recv() => {
                    let Some(AskedOfWorld { request, at, reply }) = asked else { return Parting::VisitLeft };
                    let answer = self.answer(request, at).await;
                    reply.send(answer.unwrap_or_else(|why| WorldAnswer::Refused(why.to_string()))).ok();
                    continue;
                }
                () = sleep(LOOK_AGAIN_AFTER), if trouble.is_some() => {}
            }
            let viewpoint = end.viewpoint.borrow_and_update().clone();
            let Some(viewpoint) = viewpoint.filter(|viewpoint| viewpoint.world == self.host.world)
            else {
                continue;
            };
            trouble = self.look(viewpoint).await.err().map(|_| WorldTrouble::StoreAway);
            end.sight.send_if_modified(|sight| {
                std::mem::replace(&mut sight.trouble, trouble) != trouble
            });
        }
    }

    async fn look(&self, viewpoint: Viewpoint) -> Result<(), Refusal> {
        let looked = self.host.with_land(Viewpoint::surroundings(viewpoint.window), |state| {
            if let Some(resident) = state.residents.get(self.player)
                && resident.at != Some(viewpoint.cursor)
            {
                resident.at = Some(viewpoint.cursor);
                state.unsaved.note_place(self.player, viewpoint.cursor);
            }
            state.audience.look(self.number, viewpoint, &state.cache.land);
        });
        looked.await
    }

    async fn answer(
        &self,
        request: WorldRequest,
        asked_at: Instant,
    ) -> Result<WorldAnswer, Refusal> {
        // A move must not be played long after it was meant.
        if asked_at.elapsed() > LONGEST_WAIT {
            return Err(too_many());
        }
        Ok(match request {
            WorldRequest::Arrive => {
                let left_at = self.host.state().residents.get(self.player).and_then(|own| own.at);
                let at = match left_at {
                    Some(left_at) => left_at,
                    None => edges::any_edge(self.host).await?,
                };
                let score = self.score(&mut self.host.state());
                WorldAnswer::Arrived { world: self.host.world, at, score }
            }
            WorldRequest::Play(step) => {
                self.wait_for_turn().await?;
                self.host.with_move_at(step.at, |state| self.play(state, &step)).await?
            }
            WorldRequest::Edge(from) => {
                self.wait_for_turn().await?;
                WorldAnswer::Edge(edges::nearest_edge(self.host, from).await?)
            }
            WorldRequest::Save => {
                self.host.until_saved(|saved_until| *saved_until >= asked_at).await?;
                WorldAnswer::Saved
            }
            WorldRequest::People(from) => {
                WorldAnswer::People(self.host.state().audience.people(self.number, from))
            }
        })
    }

    fn score(&self, state: &mut HostState) -> WorldScore {
        let resident = state.residents.get(self.player);
        resident.map(|own| own.score(self.medium.kind(), Instant::now())).unwrap_or_default()
    }

    /// A search for an edge counts as a move, which bounds the solver's work.
    async fn wait_for_turn(&self) -> Result<(), Refusal> {
        let wait = self.take_turn(&mut self.host.state())?;
        if !wait.is_zero() {
            sleep(wait).await;
        }
        Ok(())
    }

    /// Counts a move against the paces, and gives how long it has to wait.
    fn take_turn(&self, state: &mut HostState) -> Result<Duration, Refusal> {
        let now = Instant::now();
        let own = &mut state.residents.get(self.player).ok_or_else(store_away)?.pacer;
        let is_program = self.medium == Medium::Json;
        let behind_programs = if is_program { state.programs.wait(now) } else { Duration::ZERO };
        let wait = own.wait(now).max(behind_programs);
        if wait > LONGEST_WAIT {
            return Err(too_many());
        }
        let WorldPaces { on_screen, in_text } = self.paces;
        own.charge(if self.medium == Medium::Screen { on_screen } else { in_text }, now);
        if is_program {
            state.programs.charge(Limit(in_text.0.saturating_mul(PROGRAMS_AT_FULL_PACE)), now);
        }
        Ok(wait)
    }

    fn play(&self, state: &mut HostState, step: &WorldMove) -> Result<WorldAnswer, Refusal> {
        let frozen_for = self.score(state).frozen_for;
        if !frozen_for.is_zero() {
            let seconds = format::plural(frozen_for.as_secs_f64().ceil() as usize, "more second");
            return Err(Refusal::new(format!("You are frozen for {seconds}.")));
        }
        let effect = self.host.play(state, step, Some((self.player, self.medium.kind())))?;
        if let Some(resident) = state.residents.get(self.player) {
            resident.credit(self.medium.kind(), &effect, Instant::now());
        }
        let plot = state.cache.land.plot(step.at);
        Ok(WorldAnswer::Played { plot, gains: effect.gains, score: self.score(state) })
    }
}

impl Drop for Attendant<'_> {
    fn drop(&mut self) {
        let mut state = self.host.state();
        state.audience.dismiss(self.number);
        state.residents.leave(self.player, Instant::now());
    }
}
