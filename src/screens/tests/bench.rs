//! What the tests of the screens drive.

use super::*;

/// The screens, with a store that agrees to everything at once.
pub struct Bench {
    pub screens: Stack,
    pub cx: Context,
}

impl Bench {
    pub fn new() -> Self {
        let player = Player { name: "mika".parse().unwrap(), ..Player::draft(None, None) };
        let key = None;
        let code = None;
        let suggested_name = None;
        let visitor = Visitor {
            player,
            profile: Profile::default(),
            is_guest: false,
            is_enrolled: true,
            key,
            code,
            suggested_name,
        };
        let venue = Venue {
            ssh_line: ("ssh ".into(), "@host".into()),
            url: None,
            max_pace: 15,
            title: "ARCADE".into(),
            greeting: "Welcome!".into(),
        };
        Self { screens: Stack::new(), cx: Context::new(Arc::new(venue), visitor) }
    }

    pub fn at_board() -> Self {
        let mines = files::read(BOARD.as_bytes()).unwrap().layout.to_bits();
        let level = catalogue::level(&LevelId("beginner".into())).unwrap();
        let play = Play::given(
            level,
            &[Move::of(&Turn::Give { mines, start: Cell(40) })],
            None,
            Marks::default(),
        );
        let mut bench = Self::new();
        bench.screens.open(Box::new(GameScreen::new(play.unwrap(), Lease::Held(0))));
        bench
    }

    pub fn event(&mut self, event: Event) {
        self.screens.event(event, &mut self.cx);
        self.settle();
    }

    pub fn settle(&mut self) {
        while !self.cx.effects.is_empty() {
            match self.cx.effects.remove(0) {
                Effect::Open(screen) => self.screens.open(screen),
                Effect::Close => self.screens.close(Departure::ToLobby, &mut self.cx),
                Effect::Start(level) => {
                    self.screens.open(Box::new(GameScreen::new(Play::new(*level), Lease::Held(0))))
                }
                Effect::Work(work) | Effect::WorkAside(work) => {
                    self.screens.news(&News::Worked(work()), &mut self.cx)
                }
                Effect::Finish(game, _) => self.record(game),
                _ => {}
            }
        }
    }

    pub fn record(&mut self, mut game: crate::referee::Finished) {
        game.ended_at = Timestamp::UNIX_EPOCH;
        let placing = game.result().map(|_| Placing {
            view: Category::Unbroken,
            rank: 1,
            is_best: true,
            before: Some((9000, 4)),
        });
        self.screens.news(&News::Recorded(game.id, placing), &mut self.cx);
        if let (Some((ladder, _)), Some(_)) = (self.screens.top().wants_scores(&self.cx), placing) {
            let player = &self.cx.visitor.player;
            let row = Row {
                rank: Some(1),
                medal: None,
                player: player.id,
                name: player.name.clone(),
                game,
            };
            let page = Page { ladder, rows: vec![row.clone()], own: Some(row) };
            self.cx.scores = Some(page.into());
        }
    }

    /// A second passes with each key.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.cx.now += Duration::from_secs(1);
            self.event(Event::Key(match key {
                '\r' => Key::Enter,
                '\x1b' => Key::Escape,
                key => Key::Char(key),
            }));
        }
        self
    }

    pub fn draw(&mut self, theme: &'static Theme, width: u16, height: u16) -> String {
        let mut picture = Picture::new(Size::new(width, height));
        self.screens.draw(&mut picture, theme, true, &self.cx);
        picture.text()
    }

    /// Draws as a visit does, and checks that a client would see what a full redraw shows.
    /// True if a retouch was enough.
    pub fn paint(
        &mut self,
        client: &mut (Display, vt100::Parser),
        theme: &'static Theme,
        size: Size,
    ) -> bool {
        let (display, terminal) = client;
        let mut bytes = Vec::new();
        let mut picture = Picture::new(size);
        let retouched = self.screens.retouch(display.shown(), &mut picture, theme, &self.cx);
        if let Some(rows) = &retouched {
            display.update_rows(&picture, rows.clone(), true, &mut bytes);
        }
        let next_retouch_in = self.screens.drawn.retouch_in;
        self.screens.draw(&mut picture, theme, true, &self.cx);
        match retouched {
            Some(_) => assert_eq!(next_retouch_in, self.screens.drawn.retouch_in),
            None => display.update(&picture, true, &mut bytes),
        }
        terminal.process(&bytes);

        let mut fresh = crate::testing::emulator(size.width, size.height);
        let mut bytes = Vec::new();
        Display::default().update(&picture, true, &mut bytes);
        fresh.process(&bytes);
        for at in picture.area().positions() {
            let [seen, wanted] = [&*terminal, &fresh].map(|terminal| {
                let cell = terminal.screen().cell(at.y, at.x).unwrap();
                let text = cell.contents().trim().to_owned();
                let marks = (cell.inverse(), cell.underline());
                let ink = (!text.is_empty() || marks != (false, false))
                    .then(|| (cell.fgcolor(), cell.bold()));
                (text, marks, ink, cell.bgcolor())
            });
            assert_eq!(seen, wanted, "at {at} in:\n{}", picture.text());
        }
        retouched.is_some()
    }

    pub fn picture(&mut self) -> String {
        self.cx.now += Duration::from_secs(1);
        self.draw(Theme::ASCII, 80, 24)
    }
}
