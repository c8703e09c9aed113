//! A game for two on screen, and its review once it has ended.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    board::{BoardView, Stance},
    controls::{FLIP, NEXT_FAULT, PREVIOUS_FAULT},
    diagram::{BLACK, WHITE},
    layout::{LEAST_SIZE, SIZE, beside_panel},
    panel::Panel,
};
use crate::{
    cabinet::{Annotation, Dashboard, Deferred, Intent, Rules, Scene, Seat, View, Viewer, Work},
    games::chess::{
        analysis::Analysis,
        moves::{StoredMove, side_of},
        rules::{ChessGame, ChessMove},
    },
    term::Theme,
    ui::{Action, Canvas, Input, keys, settings::Settings},
};

#[derive(Clone, Default)]
pub struct MatchView {
    board: BoardView,
    /// The last picture was of an ended game. The rules alone cannot tell, after a resignation or
    /// on time.
    has_ended: bool,
    analysis: Deferred<Analysis>,
    /// The viewer has stepped through the ended game, so the note is about a move.
    has_stepped: bool,
    /// A replay's, until the next move.
    annotation: Option<Annotation>,
}

fn stance(game: &ChessGame, scene: &Scene) -> Stance {
    let has_ended = scene.revealed.is_some() || game.status().is_over();
    match scene.viewer {
        Viewer::Seat(seat) if has_ended => Stance::Looking(side_of(seat)),
        Viewer::Seat(seat) => Stance::Playing(side_of(seat)),
        Viewer::Watcher => Stance::Looking(side_of(scene.followed)),
    }
}

impl MatchView {
    /// On the last move on show.
    fn comment(&self, game: &ChessGame) -> Option<Annotation> {
        let index = self.board.plies_shown(&game.line).checked_sub(1)?;
        self.analysis.get().filter(|_| self.has_stepped)?.comment(index)
    }

    /// Goes round the game's faults.
    fn go_to_fault(&mut self, game: &ChessGame, action: Action) {
        let Some(analysis) = self.analysis.get() else { return };
        let shown = self.board.plies_shown(&game.line);
        let stops: Vec<usize> = analysis.faults().map(|(index, _)| index + 1).collect();
        let stop = if action == NEXT_FAULT {
            stops.iter().find(|&&stop| stop > shown).or(stops.first())
        } else {
            stops.iter().rfind(|&&stop| stop < shown).or(stops.last())
        };
        self.board.show_plies(&game.line, stop.copied().unwrap_or(shown));
    }

    fn review_dashboard(&self, game: &ChessGame) -> Dashboard {
        let mut hints = vec![(keys::LEFT, ""), (keys::RIGHT, "step")];
        if self.analysis.get().is_some_and(|analysis| analysis.faults().next().is_some()) {
            hints.extend([(PREVIOUS_FAULT, ""), (NEXT_FAULT, "mistakes")]);
        }
        if let Some(comment) = self.comment(game) {
            return Dashboard {
                note: Some(comment.words),
                asking: true,
                hints,
                ..Dashboard::default()
            };
        }
        let waiting = self.analysis.is_working().then(|| "Reviewing the game...".into());
        let note = game.line.ending().map(|ending| ending.sentence()).or(waiting);
        Dashboard { note, hints, ..Dashboard::default() }
    }
}

impl View<ChessGame> for MatchView {
    const HAS_PANEL: bool = true;

    fn input(
        &mut self,
        game: &ChessGame,
        seat: Seat,
        input: &Input,
        settings: &Settings,
    ) -> Intent<ChessMove> {
        let side = side_of(seat);
        if !self.has_ended && !game.status().is_over() {
            let intent = self.board.input(&game.line, Stance::Playing(side), input, settings);
            return intent.map(StoredMove::of).map(ChessMove::Play);
        }
        match settings.action(input, &[NEXT_FAULT, PREVIOUS_FAULT]) {
            Some(action) => self.go_to_fault(game, action),
            None => match self.board.input(&game.line, Stance::Looking(side), input, settings) {
                Intent::Handled => {}
                intent => return intent.map(StoredMove::of).map(ChessMove::Play),
            },
        }
        self.has_stepped = true;
        self.analysis.forget_failure();
        Intent::Handled
    }

    fn follow(&mut self, _game: &ChessGame, step: &ChessMove) {
        self.board.follow();
        self.analysis = Deferred::default();
        self.annotation = None;
        if *step == ChessMove::Takeback {
            self.board.hand.let_go();
        }
    }

    fn premove(&mut self, game: &ChessGame, _seat: Seat) -> Intent<ChessMove> {
        self.board.hand.take_premove(game.line.board()).map(StoredMove::of).map(ChessMove::Play)
    }

    /// A match's screen asks only once the match is over.
    fn work(&mut self, game: &ChessGame) -> Option<Work<ChessMove>> {
        game.line.plies().first()?;
        self.analysis.work(&game.line, Analysis::of)
    }

    fn annotate(&mut self, _game: &ChessGame, annotation: &Annotation) {
        self.annotation = Some(annotation.clone());
    }

    fn size(&self, _game: &ChessGame) -> Size {
        SIZE
    }

    fn least_size(&self, _game: &ChessGame) -> Size {
        LEAST_SIZE
    }

    fn draw(&mut self, game: &ChessGame, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.has_ended = scene.revealed.is_some();
        let marks = self.comment(game).or(self.annotation.clone());
        let area = beside_panel(area);
        self.board.draw(&game.line, stance(game, scene), marks.as_ref(), canvas, area);
    }

    fn draw_panel(&mut self, game: &ChessGame, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        let panel = Panel {
            line: &game.line,
            shown: self.board.plies_shown(&game.line),
            near: self.board.near(stance(game, scene)),
            has_glyphs: self.board.has_glyphs(),
            analysis: self.analysis.get(),
        };
        panel.draw(canvas, area);
    }

    fn dashboard(&self, game: &ChessGame, scene: &Scene) -> Dashboard {
        let stance = stance(game, scene);
        if matches!(stance, Stance::Looking(_)) {
            return self.review_dashboard(game);
        }
        let mut dashboard = self.board.dashboard(&game.line, stance);
        if game.line.plies().len() < 2 {
            if matches!(stance, Stance::Playing(side) if side == game.line.board().side_to_move()) {
                let how = "Click, use the arrows and Enter, or type a move.";
                dashboard.note.get_or_insert(how.into());
            }
            dashboard.hints.extend((!dashboard.asking).then_some((FLIP, "turn")));
        }
        dashboard
    }

    fn badge(&self, theme: &Theme, seat: Seat) -> (&'static str, Style) {
        let (sign, ink, ground) = match seat {
            Seat::First => (" W ", BLACK, WHITE),
            Seat::Second => (" B ", WHITE, BLACK),
        };
        (sign, if theme.has_art() { Style::new().fg(ink).bg(ground) } else { Style::new() })
    }
}
