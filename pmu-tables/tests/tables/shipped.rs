//! Every shipped file.

use boardperf_tables::{Catalog, board_names, table_names};
use boardperf_wire::BoardChoice;

#[test]
fn every_table_and_board_loads() {
    for name in table_names() {
        Catalog::offline(&BoardChoice::Recognised, Some(name)).unwrap();
    }
    for name in board_names() {
        Catalog::offline(&BoardChoice::Named(name.into()), None).unwrap();
    }
}
