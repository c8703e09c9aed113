//! An analysis as the replay's screen takes it, which counts a log's entries and not plies.

use super::{
    analysis::{Analysis, Fault},
    rules::ChessGame,
};
use crate::cabinet::{Entry, Review, ReviewMoment};

/// Of the moves that stood: those that were taken back are passed over.
pub fn review(log: &[Entry]) -> Review {
    let Ok((game, lengths)) = ChessGame::retrace(log) else { return Review::default() };
    let analysis = Analysis::of(&game.line);
    let moment = |(index, fault): (usize, Fault)| {
        let annotation = analysis.comment(index)?;
        Some(ReviewMoment { kind: fault as usize, after_moves: *lengths.get(index)?, annotation })
    };
    let count = |fault: Fault| analysis.faults().filter(|(_, own)| *own == fault).count();
    let chances = analysis.chances();
    let plies_at = |shown: usize| lengths.partition_point(|&length| length <= shown);
    Review {
        verdict: analysis.verdict(),
        kinds: Fault::ALL.map(|fault| (fault.plural(), count(fault))).into(),
        moments: analysis.faults().filter_map(moment).collect(),
        balance: (0..=log.len())
            .filter_map(|shown| chances.get(plies_at(shown)).copied())
            .collect(),
    }
}
