//! Every cabinet in the arcade, and what they offer between them.

mod cabinets;
mod dailies;
mod leaderboards;
mod levels;

pub use cabinets::{
    CABINETS, analyzer, badges, badges_earned, cabinet, cabinet_called, letters_of, tools,
};
pub use dailies::{all_dailies, dailies_on, daily, time_to_tomorrow, today};
pub use leaderboards::{
    LEADERBOARDS, MAIN_LEADERBOARD, cabinet_ranked_on, leaderboard, leaderboards_of,
    listed_leaderboards, related_leaderboards, special_boards, world_ranked_on,
};
pub use levels::{
    LEVELS, dared_level, fixed_level, is_lesson, is_time_trial, lessons_of, level, level_called,
    level_for_two, levels_for_two, levels_of, shared, solo_levels_of, title, world_level,
};
