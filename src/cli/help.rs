//! The first page of `--help`, which groups the commands by what a person wants to do.

use clap::Command;

/// Each heading, with its commands.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Let a bot play", &["autoplay", "watch", "bots"]),
    ("Play better yourself", &["review", "practice", "assist", "analyze", "solve", "replay"]),
    ("Compare and train bots", &["compare", "report", "train", "tune", "book", "engine"]),
    ("Profile the engine", &["bench"]),
    ("Set up", &["tables", "completions"]),
];

const EXAMPLES: [(&str, &str); 3] = [
    ("slide2048 autoplay", "the engine plays a game for the highest score"),
    ("slide2048 --size 5x5", "you play, on a board of your choice"),
    ("slide2048 bench", "times the engine, as a workload for a profiler"),
];

/// The program, with that page in place of one long list.
pub fn grouped(program: Command) -> Command {
    let style = *program.get_styles().get_header();
    let mut page =
        format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{style}Examples:{style:#}\n");
    page.extend(EXAMPLES.map(|(line, meaning)| format!("  {line:<23}{meaning}\n")));
    for (heading, names) in GROUPS {
        page += &format!("\n{style}{heading}:{style:#}\n");
        for name in names {
            let about = program.find_subcommand(name).and_then(Command::get_about);
            page += &format!("  {name:<13}{}\n", about.map(ToString::to_string).unwrap_or_default());
        }
    }
    program.help_template(format!("{page}\n{style}Options of the game:{style:#}\n{{options}}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_in_one_group() {
        let program = crate::cli::Cli::command();
        let mut commands: Vec<_> = program.get_subcommands().map(clap::Command::get_name).collect();
        let mut grouped = super::GROUPS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, commands);
    }
}
