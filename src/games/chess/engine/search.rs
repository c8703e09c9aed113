//! Alpha-beta, a ply deeper each time until its nodes are spent.

use cozy_chess::{Board, Move, Piece};

use super::{
    evaluation::evaluate,
    ordering::{Candidate, MoveOrder, sound_captures},
    score::{BEYOND_ALL, DRAW, MATE, MOST_PLIES, Score, is_mate, moves_to_mate},
    table::{Bound, Finding, Table},
};
use crate::{
    games::chess::{
        line::is_dead,
        moves::{after, can_move, captured, is_checkmate, is_in_check, worth},
    },
    support::interrupt,
};

/// About half a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 1024;
/// The most that a ply of quiet moves is expected to change a score by.
const SWING: Score = 90;
/// With more plies than this left, nothing is pruned by its static score.
const SHALLOW: i32 = 5;

/// What a search makes of the positions at its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Horizon {
    /// It follows the captures to their end.
    Settled,
    /// It takes them as they stand, and so leaves pieces hanging.
    Blind,
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub nodes: u64,
    pub depth: i32,
    pub horizon: Horizon,
}

impl Limits {
    pub const fn nodes(nodes: u64) -> Self {
        Self { nodes, depth: 48, horizon: Horizon::Settled }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BestMove {
    pub step: Move,
    pub score: Score,
}

/// Where a node is in the tree, and the scores that matter there.
#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
    /// The plies that are left.
    depth: i32,
    /// The plies from the root.
    ply: usize,
}

impl Window {
    /// For the position after a move.
    fn below(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, depth: self.depth - 1, ply: self.ply + 1 }
    }

    /// Asks only whether a score is above `alpha`, which is far cheaper than what it is.
    fn narrowed(self) -> Self {
        Self { beta: self.alpha + 1, ..self }
    }

    fn is_narrow(self) -> bool {
        self.beta - self.alpha == 1
    }

    fn shallower(self, plies: i32) -> Self {
        Self { depth: self.depth - plies, ..self }
    }
}

/// It keeps what it has learnt from one position to the next.
pub struct Search {
    limits: Limits,
    table: Table,
    ordering: MoveOrder,
    /// The hashes of the positions before the one that is being searched.
    path: Vec<u64>,
    nodes: u64,
    /// The first ply is always finished, so that there is a move to give.
    has_a_move: bool,
}

impl Search {
    pub fn new(limits: Limits) -> Self {
        let table = Table::for_nodes(limits.nodes);
        Self {
            limits,
            table,
            ordering: MoveOrder::new(),
            path: Vec::new(),
            nodes: 0,
            has_a_move: false,
        }
    }

    /// `earlier` has the game's positions so far, from its start. `whim` is added to a move's score
    /// when moves are compared. `None` if there is no move, or the pool has stopped the work.
    pub fn choose<'a>(
        &mut self,
        board: &'a Board,
        earlier: impl Iterator<Item = &'a Board>,
        mut whim: impl FnMut() -> Score,
    ) -> Option<BestMove> {
        let history: Vec<u64> = earlier.chain([board]).map(Board::hash).collect();
        self.nodes = 0;
        self.has_a_move = false;
        let candidates = self.ordering.all_moves(board, 0, None);
        let mut moves: Vec<(Move, Score)> = candidates.map(|own| (own.step, whim())).collect();
        let mut chosen = None;
        for depth in 1..=self.limits.depth {
            self.path.clone_from(&history);
            if self.deepen(board, &mut moves, depth, &mut chosen).is_none() {
                break;
            }
            self.has_a_move = true;
            let mate = chosen.and_then(|choice| moves_to_mate(choice.score));
            if mate.is_some_and(|moves| depth >= 2 * moves + 2) {
                break;
            }
        }
        chosen
    }

    /// Keeps the best move at the front. `None` if it was cut short.
    fn deepen(
        &mut self,
        board: &Board,
        moves: &mut [(Move, Score)],
        depth: i32,
        chosen: &mut Option<BestMove>,
    ) -> Option<()> {
        let mut best = -BEYOND_ALL;
        for index in 0..moves.len() {
            let (step, whim) = moves[index];
            // The random whim must not prefer a slower mate, or a quicker loss.
            let alpha = if is_mate(best) { best } else { best - whim };
            let window = Window { alpha, beta: BEYOND_ALL, depth, ply: 0 };
            let next = after(board, step);
            let score = if index == 0 {
                -self.node(&next, window.below())?
            } else {
                self.try_to_better(&next, window, 0)?
            };
            if score > alpha {
                best = if is_mate(score) { score } else { score + whim };
                *chosen = Some(BestMove { step, score });
                moves[..=index].rotate_right(1);
            }
        }
        Some(())
    }

    /// `None` once the search has to stop.
    fn count_node(&mut self) -> Option<()> {
        self.nodes += 1;
        let is_spent = self.has_a_move && self.nodes > self.limits.nodes;
        let is_unwanted =
            self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) && interrupt::should_stop();
        (!is_spent && !is_unwanted).then_some(())
    }

    /// A position that comes a second time can be made to come a third.
    fn is_drawn(&self, board: &Board) -> bool {
        let mut repeatable = self.path.iter().rev().take(board.halfmove_clock().into());
        repeatable.any(|&hash| hash == board.hash())
            || board.halfmove_clock() >= 100 && !is_checkmate(board)
            || board.occupied().len() <= 4 && is_dead(board)
    }

    fn node(&mut self, board: &Board, mut window: Window) -> Option<Score> {
        if self.is_drawn(board) {
            return Some(DRAW);
        }
        if is_in_check(board) && self.limits.horizon == Horizon::Settled {
            window.depth = window.depth.max(0) + 1;
        }
        if window.depth <= 0 || window.ply + 1 >= MOST_PLIES {
            return self.leaf(board, window);
        }
        self.count_node()?;
        let known = self.table.get(board.hash(), window.ply);
        if let Some(known) = known.filter(|known| window.is_narrow() && known.depth >= window.depth)
            && known.settles(window.alpha, window.beta)
        {
            return Some(known.score);
        }
        let may_prune = window.is_narrow() && !is_in_check(board) && !is_mate(window.beta);
        let look = may_prune.then(|| evaluate(board));
        self.path.push(board.hash());
        let score = match look {
            Some(look) if self.is_far_ahead(board, look, window)? => window.beta,
            _ => self.branch(board, window, look, known.and_then(|known| known.best))?,
        };
        self.path.pop();
        Some(score)
    }

    /// Whether the side to move would still have too much if it did nothing.
    fn is_far_ahead(&mut self, board: &Board, look: Score, window: Window) -> Option<bool> {
        // With pawns alone, having to move may be what loses.
        let pieces = board.colors(board.side_to_move()) - board.pieces(Piece::Pawn);
        if look < window.beta || pieces.len() == 1 {
            return Some(false);
        }
        if window.depth <= SHALLOW && look - SWING * window.depth >= window.beta {
            return Some(true);
        }
        // Two passes in a row would count as a repetition.
        let is_new = |passed: &Board| self.path.iter().nth_back(1) != Some(&passed.hash());
        let Some(passed) = board.null_move().filter(|passed| window.depth >= 3 && is_new(passed))
        else {
            return Some(false);
        };
        let brief = window.shallower(2 + window.depth / 4);
        Some(-self.node(&passed, brief.below())? >= window.beta)
    }

    /// Tries the moves. `look` is given where hopeless ones may be passed over.
    fn branch(
        &mut self,
        board: &Board,
        mut window: Window,
        look: Option<Score>,
        known_best: Option<Move>,
    ) -> Option<Score> {
        let Window { depth, ply, .. } = window;
        let mut found =
            Finding { best: known_best, score: -BEYOND_ALL, depth, bound: Bound::AtMost };
        let mut failed: Vec<Move> = Vec::new();
        for (tried, candidate) in (0..).zip(self.ordering.all_moves(board, ply, known_best)) {
            let next = after(board, candidate.step);
            let is_forcing = is_in_check(board) || is_in_check(&next);
            let may_skip = !is_forcing && !is_mate(found.score);
            if may_skip && look.is_some_and(|look| is_hopeless(candidate, tried, look, window)) {
                continue;
            }
            let score = match tried {
                0 => -self.node(&next, window.below())?,
                _ if is_forcing => self.try_to_better(&next, window, 0)?,
                _ => self.try_to_better(&next, window, reduction(candidate, tried, window))?,
            };
            found.score = found.score.max(score);
            if score > window.alpha {
                window.alpha = score;
                found.best = Some(candidate.step);
                found.bound = if score >= window.beta { Bound::AtLeast } else { Bound::Exact };
            }
            if score >= window.beta {
                if candidate.is_quiet {
                    self.ordering.learn(board.side_to_move(), ply, depth, candidate.step, &failed);
                }
                break;
            }
            if candidate.is_quiet {
                failed.push(candidate.step);
            }
        }
        if found.score == -BEYOND_ALL {
            return Some(without_a_move(board, ply));
        }
        self.table.put(board.hash(), ply, found);
        Some(found.score)
    }

    /// For a move that is not expected to be the best: cheaply first, and in full only if it may be.
    fn try_to_better(&mut self, next: &Board, window: Window, reduction: i32) -> Option<Score> {
        let mut score = -self.node(next, window.narrowed().shallower(reduction).below())?;
        if score > window.alpha && reduction > 0 {
            score = -self.node(next, window.narrowed().below())?;
        }
        if score > window.alpha && score < window.beta {
            score = -self.node(next, window.below())?;
        }
        Some(score)
    }

    /// Follows captures until the position can be judged by its look.
    fn leaf(&mut self, board: &Board, mut window: Window) -> Option<Score> {
        self.count_node()?;
        if !can_move(board) {
            return Some(without_a_move(board, window.ply));
        }
        let is_last = self.limits.horizon == Horizon::Blind || window.ply + 1 >= MOST_PLIES;
        if is_in_check(board) && !is_last {
            // A side in check has to move, so its static score says little.
            return self.node(board, window);
        }
        let look = evaluate(board);
        if is_last || look >= window.beta {
            return Some(look);
        }
        let mut best = look;
        for Candidate { step, .. } in sound_captures(board) {
            window.alpha = window.alpha.max(best);
            let most_gained = 120 * captured(board, step).map_or(0, worth) + 2 * SWING;
            if step.promotion.is_none() && look + most_gained <= window.alpha {
                continue;
            }
            best = best.max(-self.leaf(&after(board, step), window.below())?);
            if best >= window.beta {
                break;
            }
        }
        Some(best)
    }
}

fn without_a_move(board: &Board, ply: usize) -> Score {
    if is_in_check(board) { ply as Score - MATE } else { DRAW }
}

/// Near the end of the search, a late move or one that is far behind is not tried at all.
fn is_hopeless(candidate: Candidate, tried: i32, look: Score, window: Window) -> bool {
    let Window { depth, alpha, .. } = window;
    let is_late = tried > 3 + 2 * depth * depth;
    let is_behind = look + SWING * (depth + 1) <= alpha;
    let is_weak = candidate.is_quiet && (is_late || is_behind);
    depth <= SHALLOW && is_weak || depth <= 2 && candidate.loses_material()
}

/// How many plies fewer a move gets at its first try.
fn reduction(candidate: Candidate, tried: i32, window: Window) -> i32 {
    let is_plain = candidate.is_quiet && !candidate.is_killer() || candidate.loses_material();
    if !is_plain || window.depth < 3 || tried < 3 {
        return 0;
    }
    let plies = (window.depth.ilog2() * tried.ilog2() / 4) as i32 + i32::from(window.is_narrow());
    plies.min(window.depth - 2)
}
