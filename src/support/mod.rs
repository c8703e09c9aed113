//! Small parts that any layer may use: counting, limiting, waiting and files.

pub mod alarm;
pub mod bounds;
pub mod cores;
pub mod interrupt;
pub mod limits;
pub mod metrics;
pub mod moment;
pub mod paths;
pub mod priority;
pub mod sync;
pub mod text;
pub mod wall_clock;
