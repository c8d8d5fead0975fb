//! The reference in `docs/commands.md`, made from the program's own grammar.

use std::fmt::Write;

use clap::{Arg, Command};

use super::{hold_to, line};

fn sentence(help: Option<&clap::builder::StyledStr>) -> String {
    let text = line(help.map(ToString::to_string).as_deref());
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

fn row(argument: &Arg) -> String {
    let mut meaning = sentence(argument.get_help());
    let values = argument.get_possible_values();
    if !values.is_empty() {
        let names: Vec<_> = values.iter().map(|value| format!("`{}`", value.get_name())).collect();
        write!(meaning, " One of {}.", names.join(", ")).unwrap();
    }
    let default = match argument.get_default_values() {
        _ if argument.is_required_set() => "required".to_owned(),
        [default] if argument.get_action().takes_values() => format!("`{}`", default.display()),
        _ => String::new(),
    };
    format!("| `{argument}` | {default} | {meaning} |\n")
}

fn section(out: &mut String, command: &mut Command) {
    if !command.has_subcommands() {
        let usage = command.render_usage().to_string().replace("Usage: ", "");
        let (name, about) = (command.get_bin_name().unwrap(), sentence(command.get_about()));
        writeln!(out, "\n### {name}\n\n{about}\n\n```usage\n{usage}\n```\n").unwrap();
        out.push_str("| Argument | Default | Meaning |\n|---|---|---|\n");
        let own = command.get_arguments().filter(|argument| !argument.is_global_set() && argument.get_id() != "help");
        out.extend(own.map(row));
    }
    command.get_subcommands_mut().filter(|inner| inner.get_name() != "help").for_each(|inner| section(out, inner));
}

#[test]
fn the_manual_lists_every_command_option_and_default_as_it_is_declared() {
    let (mut program, mut reference) = (barrow_cli::grammar(), "\n## Reference\n".to_owned());
    program.build();
    section(&mut reference, &mut program);
    hold_to("docs/commands.md", &reference);
}
