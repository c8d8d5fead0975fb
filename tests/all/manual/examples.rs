//! The manual's examples of files and of commands, given to the real readers.

use barrow_project::{DocKind, read_alone};
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::Page;

/// The places in which a part of a document can stand, at the `@`.
const PLACES: [(DocKind, &str); 7] = [
    (DocKind::Manifest, "Project(format: 1, @)"),
    (DocKind::Level, "Level(@)"),
    (DocKind::Level, "Level(entities: {@})"),
    (DocKind::Pipeline, "Pipeline(size: (9, 9), passes: [@])"),
    (DocKind::Pipeline, "Pipeline(size: (9, 9), passes: [(pass: @)])"),
    (DocKind::Triggers, "Triggers(triggers: [@])"),
    (DocKind::Triggers, "Triggers(triggers: [(id: \"a\", @)])"),
];

/// Whether this is a document or a part of one, with no unknown field.
fn reads(example: &str) -> bool {
    let whole = DocKind::MANY.iter().chain(&[DocKind::Manifest]).map(|kind| (*kind, "@"));
    whole
        .chain(PLACES)
        .any(|(kind, place)| read_alone(kind, "", &place.replace('@', &format!("{example}\n"))).1.is_empty())
}

#[test]
fn every_example_of_a_file_reads_with_no_unknown_field() {
    let mut count = 0;
    for page in Page::all() {
        for (_, example) in page.blocks().iter().filter(|(language, _)| language == "ron") {
            // Each line of an example may be of another file.
            assert!(reads(example) || example.lines().all(reads), "in {}:\n{example}", page.path);
            count += 1;
        }
    }
    assert!(count > 40 && !reads("Level(dungon: \"keep\")") && !reads("Cellular(stepz: 1)"));
}

/// The words of a command, with those that are optional, and without what is the shell's.
fn words(line: &str) -> Vec<String> {
    let line = line.replace("${{ ", "").replace(" }}", "").replace("...", "").replace(['[', ']', '"'], "");
    line.split_whitespace().take_while(|word| !word.starts_with(['#', '>', '|', '&'])).map(str::to_owned).collect()
}

/// Parses a command in which a word in capitals, or a variable, stands for any value.
fn parse(mut words: Vec<String>) -> Result<clap::ArgMatches, clap::Error> {
    let mut values = ["1", "0..1"].into_iter().map(str::to_owned);
    let mut replaced = None;
    loop {
        let error = match barrow_cli::grammar().try_get_matches_from(&words) {
            Err(error) => error,
            parsed => return parsed,
        };
        let refused = [ContextKind::InvalidValue, ContextKind::InvalidSubcommand].map(|kind| error.get(kind));
        let Some(refused) = refused.into_iter().flatten().next().map(ToString::to_string) else { return Err(error) };
        if refused.starts_with("matrix.") || refused.chars().all(|symbol| symbol.is_uppercase() || symbol == '.') {
            (replaced, values) =
                (words.iter().position(|word| *word == refused), ["1", "0..1"].into_iter().map(str::to_owned));
        }
        let value = match error.get(ContextKind::ValidValue) {
            _ if refused == "COMMAND" => Some("new".to_owned()),
            Some(ContextValue::Strings(valid)) => valid.first().cloned(),
            _ => values.next(),
        };
        match replaced.zip(value) {
            Some((at, value)) if words[at] == refused => words[at] = value,
            _ => return Err(error),
        }
    }
}

/// Why a command on a page would be refused. One that is only mentioned may leave out what is required.
fn fault(command: &str, is_mention: bool, page: &str) -> Option<String> {
    match parse(words(command)) {
        Ok(parsed) => {
            let project = parsed.get_one::<std::path::PathBuf>("project")?.to_str()?;
            let is_meant = project.starts_with(char::is_uppercase) || page.contains(&format!("barrow new {project}"));
            (!is_meant).then(|| format!("{project} is no command"))
        }
        Err(error) => match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => None,
            ErrorKind::MissingRequiredArgument | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand if is_mention => {
                None
            }
            _ => Some(error.to_string()),
        },
    }
}

#[test]
fn every_command_in_the_manual_parses() {
    let (mut count, mut faults) = (0, Vec::new());
    for page in Page::all() {
        let blocks = page.blocks().into_iter().filter(|(language, _)| language != "usage");
        let lines = blocks.flat_map(|(_, block)| Vec::from_iter(block.lines().map(|line| (line.to_owned(), false))));
        for (line, is_mention) in lines.chain(page.spans().map(|span| (span, true))) {
            let command = line.trim_start().trim_start_matches("- run: ").trim_start_matches("source <(");
            if command.starts_with("barrow ") {
                let fault = fault(command.trim_end_matches(')'), is_mention, &page.text);
                faults.extend(fault.map(|why| format!("{}: {command}: {why}", page.path)));
                count += 1;
            }
        }
    }
    assert!(count > 60 && faults.is_empty(), "{}", faults.join("\n"));
    for wrong in ["barrow chekc", "barrow check", "barrow prove P --sede N", "barrow export P --format zip --out D"] {
        assert!(fault(wrong, false, "").is_some(), "{wrong}");
    }
}
