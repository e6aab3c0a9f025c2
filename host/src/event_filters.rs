//! `--filter`, which belongs to the `-e` before it, as in perf.

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, Error, FromArgMatches};

/// Each filter with the position of its `-e` among those given. That flag's ID must be `event`.
#[derive(Default)]
pub struct EventFilters(pub Vec<(u32, String)>);

impl clap::Args for EventFilters {
    fn augment_args(command: Command) -> Command {
        let help = "Keep only the hits of the -e before it that pass this, such as 'count > 512'";
        let flag = Arg::new("filter").long("filter").value_name("EXPRESSION").help(help);
        command.arg(flag.action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EventFilters {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        Self::from_arg_matches_mut(&mut matches.clone())
    }

    /// Comes before the field of `-e` in a struct, as reading that field removes its positions.
    fn from_arg_matches_mut(matches: &mut ArgMatches) -> Result<Self, Error> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let texts = matches.get_many::<String>("filter").into_iter().flatten();
        let filters = places("filter").zip(texts).map(|(place, text)| {
            let event = places("event").filter(|&event| event < place).count().checked_sub(1);
            let misplaced = "--filter must follow the -e that it is for\n";
            let event = event.ok_or_else(|| Error::raw(ErrorKind::ArgumentConflict, misplaced))?;
            Ok((event as u32, text.clone()))
        });
        filters.collect::<Result<_, _>>().map(Self)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|filters| *self = filters)
    }
}
