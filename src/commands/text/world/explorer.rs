//! A text player's place in the world, and what their lines do.

use std::time::Instant;

use crate::{
    cabinet::{
        Refusal,
        world::{Land, Point, Region, WorldGame, WorldMove},
    },
    commands::text::driver::COMMON_HELP,
    players::Name,
    store::WorldNumber,
    world::{
        Neighbour, Sight, Stay, Viewpoint, WorldAnswer, WorldRequest, WorldScore, WorldTrouble,
    },
};

const WIDTH: u16 = 32;
const HEIGHT: u16 = 16;
const HELP: &str = "\
X grows to the right and Y downwards, and both may be negative.
look X Y: the 32 by 16 cells that have this one at their top left
around X Y: a cell and its neighbours, in words
edge, or new: go to the nearest move that is certain
origin: go to 0 0
who: who else is here, and where
friend, or friend NAME: go to the first of those, or to that one";

pub struct Explorer {
    stay: Stay,
    game: &'static WorldGame,
    /// See `Sight::admission`.
    admission: Option<u64>,
    pub viewpoint: Viewpoint,
    pub points: i64,
    pub frozen_until: Instant,
}

fn out_of_reach() -> Refusal {
    Refusal::new(WorldTrouble::Unreachable.sentence())
}

/// For an answer that is not the one that was asked for.
fn refusal(answer: WorldAnswer) -> Refusal {
    match answer {
        WorldAnswer::Refused(why) => Refusal::new(why),
        _ => out_of_reach(),
    }
}

impl Explorer {
    /// At the edge that is nearest to where the player left.
    pub async fn arrive(
        stay: Stay,
        game: &'static WorldGame,
        name: Option<Name>,
    ) -> Result<Self, Refusal> {
        let window = Region::centred(Point::ORIGIN, WIDTH, HEIGHT);
        let viewpoint = Viewpoint { world: WorldNumber(0), window, cursor: Point::ORIGIN, name };
        let mut explorer = Self {
            stay,
            game,
            admission: None,
            viewpoint,
            points: 0,
            frozen_until: Instant::now(),
        };
        explorer.follow_world().await?;
        Ok(explorer)
    }

    pub fn land(&self) -> Land {
        self.stay.sight.borrow().land.clone()
    }

    fn take_score(&mut self, score: WorldScore) {
        self.points = score.gains.points;
        self.frozen_until = Instant::now() + score.frozen_for;
    }

    /// Waits for the world's owner. True if the world is not the one that the player was in.
    async fn follow_world(&mut self) -> Result<bool, Refusal> {
        let is_reached = |sight: &Sight| {
            sight.world.is_some() && sight.trouble != Some(WorldTrouble::Unreachable)
        };
        if !self.stay.sees(is_reached).await {
            return Err(out_of_reach());
        }
        let admission = self.stay.sight.borrow().admission;
        if self.admission != Some(admission) {
            let (world, at, score) = match self.stay.ask(WorldRequest::Arrive).await {
                WorldAnswer::Arrived { world, at, score } => (world, at, score),
                other => return Err(refusal(other)),
            };
            self.take_score(score);
            self.admission = Some(admission);
            if self.viewpoint.world != world {
                self.viewpoint.world = world;
                return self.go_to_edge(at).await.map(|_| true);
            }
        }
        self.look(self.viewpoint.window, self.viewpoint.cursor).await.map(|()| false)
    }

    /// Resolves once the window's land is there.
    async fn look(&mut self, window: Region, cursor: Point) -> Result<(), Refusal> {
        self.viewpoint.window = window;
        self.viewpoint.cursor = cursor;
        self.stay.look(self.viewpoint.clone());
        self.stay.sees(|sight| sight.window == Some(window) || sight.trouble.is_some()).await;
        let sight = self.stay.sight.borrow();
        if sight.window == Some(window) {
            return Ok(());
        }
        Err(Refusal::new(sight.trouble.unwrap_or(WorldTrouble::Unreachable).sentence()))
    }

    async fn go_to(&mut self, point: Point) -> Result<(), Refusal> {
        self.look(Region::centred(point, WIDTH, HEIGHT), point).await
    }

    async fn go_to_edge(&mut self, from: Point) -> Result<String, Refusal> {
        match self.stay.ask(WorldRequest::Edge(from)).await {
            WorldAnswer::Edge(edge) => {
                self.go_to(edge).await?;
                Ok(format!("A move is certain beside {edge}."))
            }
            other => Err(refusal(other)),
        }
    }

    async fn people(&self) -> Result<Vec<Neighbour>, Refusal> {
        match self.stay.ask(WorldRequest::People(self.viewpoint.cursor)).await {
            WorldAnswer::People(people) if people.is_empty() => {
                Err(Refusal::new("Nobody else is here just now."))
            }
            WorldAnswer::People(people) => Ok(people),
            other => Err(refusal(other)),
        }
    }

    async fn go_to_friend(&mut self, name: Option<&str>) -> Result<String, Refusal> {
        let is_meant = |other: &Neighbour| name.is_none_or(|name| other.name.folded() == name);
        let friend = self.people().await?.into_iter().find(is_meant);
        let friend = friend.ok_or(Refusal::new("Nobody of that name is here just now."))?;
        self.go_to(friend.at).await?;
        Ok(format!("{} is at {}.", friend.name, friend.at))
    }

    async fn describe(&mut self, at: Point) -> Result<String, Refusal> {
        if !self.viewpoint.window.contains(at) {
            self.go_to(at).await?;
        }
        let land = self.land();
        let told = |at: Point| format!("{at}: {}.", self.game.notation.word(land.plot(at)));
        let around: Vec<String> = at.neighbours().map(told).collect();
        Ok(format!("{} Around it, {}", told(at), around.join(" ")))
    }

    async fn play(&mut self, step: WorldMove) -> Result<String, Refusal> {
        let at = step.at;
        match self.stay.ask(WorldRequest::Play(step)).await {
            WorldAnswer::Played { plot, gains, score } => {
                self.take_score(score);
                self.viewpoint.cursor = at;
                self.stay.look(self.viewpoint.clone());
                Ok(self.game.notation.tell(plot, gains))
            }
            other => Err(refusal(other)),
        }
    }

    /// A sentence, if the last moves may not be kept.
    pub async fn leave(self) -> Option<String> {
        let is_saved = matches!(self.stay.ask(WorldRequest::Save).await, WorldAnswer::Saved);
        (!is_saved).then(|| "The store is failing, so your latest moves may not be kept.".into())
    }

    pub async fn obey(&mut self, words: &[&str]) -> Result<String, Refusal> {
        match (self.follow_world().await?, words) {
            (false, _) => {}
            (true, []) => return Ok("A new world has begun.".into()),
            (true, _) => {
                return Err(Refusal::new("A new world has begun, so that line was not played."));
            }
        }
        let notation = self.game.notation;
        match *words {
            [] => Ok(String::new()),
            ["help" | "?"] => Ok([notation.help(), HELP, COMMON_HELP].join("\n")),
            ["edge" | "new"] => self.go_to_edge(self.viewpoint.cursor).await,
            ["origin"] => self.go_to(Point::ORIGIN).await.map(|()| String::new()),
            ["friend"] => self.go_to_friend(None).await,
            ["friend", name] => self.go_to_friend(Some(name)).await,
            ["who"] => {
                let told = |other: &Neighbour| format!("{} is at {}.", other.name, other.at);
                Ok(self.people().await?.iter().map(told).collect::<Vec<_>>().join(" "))
            }
            ["resign"] => Err(Refusal::new("The world goes on, so there is nothing to give up.")),
            ["look", x, y] => {
                let window = Region { corner: Point::read(x, y)?, width: WIDTH, height: HEIGHT };
                self.look(window, window.middle()).await.map(|()| String::new())
            }
            ["around" | "cell", x, y] => self.describe(Point::read(x, y)?).await,
            [verb, x, y] if let Some(step) = notation.read(verb, Point::read(x, y)?) => {
                self.play(step).await
            }
            _ => Err(Refusal::new("That is no move. Type a word and then X and Y, or help.")),
        }
    }
}
