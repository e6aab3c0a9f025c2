//! The part of boardperf that runs on the board.
